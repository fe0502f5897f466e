package furlong.race.copy;

import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.Map;

/** Takes from a settled job what a stranger's pull request would not have. */
final class Privileges {
  private Privileges() {}

  static Yaml.Mapping removedFrom(Yaml.Mapping settled) {
    Yaml.Mapping job = Permissions.harmless(settled);
    job = PublishingCheck.isEnvironment(job.get("environment")) ? job : job.without("environment");
    Map<String, Yaml> services = new LinkedHashMap<>(job.get("services").entries());
    services.replaceAll((name, service) -> withoutEmptyLogin(service));
    job = services.isEmpty() ? job : job.with("services", new Yaml.Mapping(services, 0));
    return job.has("container")
        ? job.with("container", withoutEmptyLogin(job.get("container")))
        : job;
  }

  /**
   * A container without credentials whose secret was emptied. GitHub refuses those, and a public
   * image needs none.
   */
  private static Yaml withoutEmptyLogin(Yaml container) {
    return container.get("credentials").entries().values().stream()
            .anyMatch(value -> value.text().isEmpty())
        ? Yaml.Mapping.from(container).without("credentials")
        : container;
  }
}
