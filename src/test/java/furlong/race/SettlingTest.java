package furlong.race;

import static furlong.race.Shop.OTHER;
import static furlong.race.Shop.copy;
import static furlong.race.Shop.keys;
import static furlong.race.Shop.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.race.copy.Pruner;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The copies do what a pull request would, although a push starts them. */
class SettlingTest {
  /** A job's condition, then what is left of it: nothing, an expression, or "out" for the job. */
  private static final String CONDITIONS =
      """
      github.event_name == 'pull_request'                                    =>
      GitHub['Event_Name'] != 'pull_request'                                 => out
      github.ref == 'refs/heads/main' || startsWith(github.ref, 'refs/tags/') => out
      github.ref == 'refs/heads/main' || vars.FORCE                          => ${{ vars.FORCE }}
      github.base_ref == 'main' && github.event.pull_request.draft == false  =>
      github.event.pull_request.head.repo.fork                               =>
      github.event.pull_request.head.repo.full_name == github.repository     =>
      github.event.pull_request.head.repo.full_name != github.repository     =>
      contains(github.event.pull_request.labels.*.name, 'full')              => out
      contains(toJSON(github.event.pull_request.labels), 'skip') == false    =>
      github.actor == 'dependabot[bot]'                                      => out
      contains(github.event.head_commit.message, 'release')                  => out
      github.repository == 'someone/else'                                    => out
      always() && github.event.number                                        => ${{ always() }}
      github.event_name == 'pull_request' || cancelled()                     => ${{ always() }}
      (vars.A || vars.B) && github.head_ref && !failure()                    => ${{ (vars.A || vars.B) && !failure() }}
      vars.NIGHTLY == 'yes'                                                  => vars.NIGHTLY == 'yes'
      """;

  /** A variable's value, then what the copy has. */
  private static final String VALUES =
      """
      ${{ github.event_name }}                                 => pull_request
      ${{ github.base_ref }}..${{ matrix.x }}                  => main..${{ matrix.x }}
      ${{ github.ref == 'refs/heads/main' && 'all' || 'some' }} => some
      ${{ case(github.event_name == 'push', 1, 2) }}           => 2
      ${{ github.event.pull_request.head.repo.full_name }}     => octo/bench
      ${{ github.sha }}                                        => ${{ github.sha }}
      ${{ SECRETS['Key'] }}                                    =>
      ${{ toJSON(secrets) }}                                   => {}
      ${{ secrets[format('{0}_KEY', vars.X)] }}                =>
      ${{ secrets.PAT || secrets.GITHUB_TOKEN }}               => ${{ secrets.GITHUB_TOKEN }}
      ${{ vars.X && secrets.B || '}}' }}                       => }}
      secrets.KEY ${{ 'secrets.KEY' }}                         => secrets.KEY ${{ 'secrets.KEY' }}
      """;

  @TempDir private Path home;

  @Test
  void aConditionIsAnsweredAsForAPullRequestAndKeepsWhatOnlyTheRunKnows() {
    List<String[]> cases = Shop.table(CONDITIONS);
    StringBuilder jobs = new StringBuilder("on: [push, pull_request]\njobs:\n");
    cases.forEach(
        each ->
            jobs.append(
                "  j"
                    + cases.indexOf(each)
                    + ": {runs-on: ubuntu-latest, steps: [{run: make}], if: \""
                    + each[0]
                    + "\"}\n"));

    JsonNode copy = copy(plan(jobs.toString()));

    for (String[] each : cases) {
      JsonNode job = copy.at("/jobs/j" + cases.indexOf(each));
      assertThat(job.isMissingNode() ? "out" : job.path("if").asText())
          .as(each[0])
          .isEqualTo(each[1]);
    }
  }

  @Test
  void valuesAreConstantsAndSecretsAreEmpty() {
    List<String[]> cases = Shop.table(VALUES);
    StringBuilder workflow =
        new StringBuilder(
            "on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: [{run: make}]\n    env:\n");
    cases.forEach(
        each -> workflow.append("      V" + cases.indexOf(each) + ": \"" + each[0] + "\"\n"));

    JsonNode env = copy(plan(workflow.toString())).at("/jobs/test/env");

    cases.forEach(
        each ->
            assertThat(env.path("V" + cases.indexOf(each)).asText("?"))
                .as(each[0])
                .isEqualTo(each[1]));
  }

  @Test
  void theBaseIsTheParentAndTheCheckoutIsOfTheArmsBranch() {
    Shop shop = new Shop(home).commit();
    String parent = shop.user.git("rev-parse", "HEAD");
    shop.workflow(
            "ci",
            """
            on: pull_request_target
            jobs:
              test:
                runs-on: ubuntu-latest
                container: {image: ruby, credentials: {username: me, password: "${{ secrets.HUB }}"}}
                steps:
                  - uses: actions/checkout@v5
                    with:
                      ref: ${{ github.event.pull_request.head.sha }}
                      token: ${{ secrets.PAT }}
                      fetch-depth: 0
                  - {id: tag, if: github.event_name == 'push', run: ./tag, background: true}
                  - wait: tag
                  - run: git diff $GITHUB_BASE_REF ${{ steps.tag.outputs.name }}
                    env:
                      RANGE: ${{ github.event.pull_request.base.sha }}..${{ github.event.pull_request.head.sha }}
            """)
        .commit();

    JsonNode job = copy(shop.dryRun("ci").succeeds().json()).at("/jobs/test");

    assertThat(job.path("container")).isEqualTo(parse("image: ruby"));
    assertThat(job.path("steps"))
        .isEqualTo(
            parse(
                """
                - {uses: actions/checkout@v5, with: {fetch-depth: 0}}
                - run: git diff ${{ 'main' }} ${{ '' }}
                  env: {RANGE: "%s..%s"}
                """
                    .formatted(parent, shop.user.git("rev-parse", "HEAD"))));
  }

  @Test
  void filtersAndGatesSayRunAndAreThenNotRunThemselves() {
    JsonNode plan =
        plan(
            """
            on: pull_request
            jobs:
              paths:
                runs-on: ubuntu-latest
                outputs: {all: "${{ steps.f.outputs.changes }}", web: "${{ steps.f.outputs.web }}"}
                steps:
                  - {id: f, uses: dorny/paths-filter@v3, with: {filters: "web: web/**\\napi: api/**"}}
              triage:
                runs-on: ubuntu-latest
                outputs: {skip: "${{ steps.t.outputs.a }}", parts: "${{ steps.t.outputs.b }}", release: "${{ steps.t.outputs.c }}"}
                steps: [{id: t, run: ./triage}]
              setup:
                runs-on: ubuntu-latest
                outputs: {version: "${{ steps.v.outputs.v }}", warm: "${{ steps.c.outputs.cache-hit }}"}
                steps: [{id: v, run: ./version}, {id: c, uses: actions/cache@v4}]
              test:
                needs: [paths, triage]
                if: needs.paths.outputs.web == 'true' && needs.triage.outputs.skip != 'true' && contains(needs.triage.outputs.parts, 'core')
                runs-on: ubuntu-latest
                strategy: {matrix: {part: "${{ fromJSON(needs.paths.outputs.all) }}"}}
                steps: [{run: npm test}]
              skipped:
                {needs: triage, if: needs.triage.outputs.skip == 'true', runs-on: ubuntu-latest, steps: [{run: echo}]}
              ship:
                {needs: triage, if: needs.triage.outputs.release == 'true', runs-on: ubuntu-latest, steps: [{run: ./ship}]}
              pack:
                needs: setup
                if: needs.setup.outputs.version && needs.setup.outputs.warm != 'true'
                runs-on: ubuntu-latest
                steps: [{run: "./pack ${{ needs.setup.outputs.version }}"}]
            """);

    assertThat(keys(copy(plan).path("jobs"))).containsExactly("setup", "test", "pack");
    assertThat(keys(copy(plan).at("/jobs/test"))).doesNotContain("needs", "if");
    assertThat(copy(plan).at("/jobs/test/strategy/matrix")).isEqualTo(parse("part: [web, api]"));
    assertThat(copy(plan).at("/jobs/pack/if").asText())
        .isEqualTo("needs.setup.outputs.version && needs.setup.outputs.warm != 'true'");
  }

  @Test
  void aTestJobThatAlsoGatesAnotherIsStillRaced() {
    JsonNode plan =
        plan(
            """
            on: pull_request
            jobs:
              test: {runs-on: ubuntu-latest, outputs: {ok: "${{ steps.t.outputs.ok }}"}, steps: [{id: t, run: ./all}]}
              after: {needs: test, if: needs.test.outputs.ok == 'true', runs-on: ubuntu-latest, steps: [{run: ./after}]}
            """);

    assertThat(keys(copy(plan).path("jobs"))).containsExactly("test", "after");
  }

  @Test
  void aJobThatGathersResultsDoesNotMissThoseThatAreGone() {
    JsonNode plan =
        plan(
            """
            on: pull_request
            jobs:
              linux: {runs-on: ubuntu-latest, steps: [{run: make test}]}
              lint: {runs-on: ubuntu-latest, steps: [{run: ./lint}]}
              docs: {needs: lint, runs-on: ubuntu-latest, steps: [{run: ./docs}]}
              windows: {runs-on: windows-latest, steps: [{run: make test}]}
              nightly: {if: github.event_name == 'schedule', runs-on: ubuntu-latest, steps: [{run: ./soak}]}
              green:
                if: always()
                needs: [linux, docs, windows, nightly]
                runs-on: ubuntu-latest
                steps:
                  - run: test ${{ needs.linux.result }}${{ needs.docs.result }}${{ needs.windows.result }}${{ needs.nightly.result }}
              by-name:
                needs: [linux, windows]
                runs-on: ubuntu-latest
                steps: [{run: "jq -e '.windows.result == \\"success\\"' <<< '${{ toJSON(needs) }}'"}]
            """);
    Pruner.Pruned later =
        Pruner.withoutFailed(
            Map.of(
                WorkflowFile.RACE_COPY,
                plan.at("/copies/1/workflows").path(WorkflowFile.RACE_COPY).asText()),
            Set.of("lint"));
    JsonNode green = parse(later.copies().get(WorkflowFile.RACE_COPY)).at("/jobs/green");

    assertThat(keys(plan.path("leftOut"))).containsExactly("windows", "nightly", "by-name");
    assertThat(later.dependents()).containsOnlyKeys("docs");
    assertThat(green.path("needs")).isEqualTo(parse("[linux]"));
    assertThat(green.at("/steps/0/run").asText())
        .isEqualTo(
            "test ${{ needs.linux.result }}${{ 'success' }}${{ 'success' }}${{ 'skipped' }}");
  }

  @Test
  void onlyTheNamedSecretIsPassedEvenThroughCalls() {
    Shop shop =
        new Shop(home)
            .workflow(
                "ci",
                """
                on: pull_request
                jobs:
                  all: {uses: $/.github/workflows/inner.yml, secrets: inherit}
                  renamed: {uses: ./.github/workflows/inner.yml, secrets: {npm: "${{ secrets.KEY }}", key: "${{ secrets.NPM }}"}}
                """)
            .workflow(
                "inner",
                """
                on: {workflow_call: {secrets: {npm: {required: true}, key: {required: true}}}}
                jobs:
                  test: {runs-on: ubuntu-latest, steps: [{run: npm test, env: {A: "${{ secrets.npm }}", B: "${{ secrets.key }}"}}]}
                """)
            .commit();

    Cli.Result result = shop.dryRun("ci", "--secret", "npm,typo").succeeds();

    JsonNode calls = copy(result.json()).path("jobs");
    assertThat(calls.at("/renamed/secrets")).isEqualTo(parse("key: ${{ secrets.NPM }}"));
    assertThat(
            copy(result.json(), calls.at("/all/uses").asText().substring(2))
                .at("/jobs/test/steps/0/env"))
        .isEqualTo(parse("{A: '${{ secrets.npm }}', B: ''}"));
    assertThat(
            copy(result.json(), calls.at("/renamed/uses").asText().substring(2))
                .at("/jobs/test/steps/0/env"))
        .isEqualTo(parse("{A: '', B: '${{ secrets.key }}'}"));
    assertThat(result.err())
        .contains(
            "NPM is passed, and read by: all/test, renamed/test",
            "KEY is empty for all/test, renamed/test",
            "no raced job reads the secret TYPO");
    assertThat(shop.dryRun("ci", "--secret", "NPM=hunter2").refuses("never its value").err())
        .doesNotContain("hunter2");
  }

  @Test
  void aWorkflowThatStartsByHandTakesDefaultsAndGivenInputs() {
    Shop shop =
        new Shop(home)
            .workflow(
                "ci",
                """
                on:
                  workflow_dispatch:
                    inputs:
                      suite: {type: choice, options: [unit, slow]}
                      deep: {type: boolean, default: true}
                      label: {required: true}
                jobs:
                  test:
                    if: inputs.deep && github.event.inputs.deep == 'true'
                    runs-on: ubuntu-latest
                    steps: [{run: make test, env: {A: "${{ inputs.suite }}", B: "${{ inputs.label }}"}}]
                """)
            .commit();

    assertThat(
            copy(shop.dryRun("ci", "--input", "label=${{ secrets.KEY }}").succeeds().json())
                .at("/jobs/test/steps/0/env"))
        .isEqualTo(parse("{A: unit, B: \"${{ '${{ secrets.KEY }}' }}\"}"));
    shop.dryRun("ci", "--input", "label=x", "--input", "deep=false")
        .refuses("test does not run on workflow_dispatch", "--input");
    shop.dryRun("ci", "--input", "lable=x", "--input", "suite=fast")
        .refuses("did you mean \"label\"", "ci.yml:4: the input \"suite\" cannot be \"fast\"");
  }

  @Test
  void cachesThatOnlyTheDefaultBranchSavesAreSaved() {
    JsonNode copy =
        Shop.untagged(
            plan(
                """
                on: pull_request
                cache-mode: read
                jobs:
                  test:
                    runs-on: ubuntu-latest
                    steps:
                      - uses: gradle/actions/setup-gradle@v4
                      - {uses: Swatinem/rust-cache@v2, with: {shared-key: a, save-if: "${{ github.ref == 'refs/heads/main' }}"}}
                      - {uses: Swatinem/rust-cache@v2, with: {shared-key: a, save-if: false}}
                      - {uses: actions/cache/save@v4, if: "github.ref_name == 'main' && !cancelled()", with: {key: a}}
                      - {uses: docker/build-push-action@v6, with: {cache-to: "${{ github.event_name == 'push' && 'type=gha' || '' }}"}}
                      - {uses: docker/build-push-action@v6, with: {cache-to: "type=registry,ref=shop:cache"}}
                """));

    assertThat(copy.path("cache-mode").asText()).isEqualTo("write");
    assertThat(copy.at("/jobs/test/steps"))
        .isEqualTo(
            parse(
                """
                - {uses: gradle/actions/setup-gradle@v4, with: {cache-read-only: false}, env: {GRADLE_BUILD_ACTION_CACHE_KEY_PREFIX: "TAG-${{ runner.arch }}-"}}
                - {uses: Swatinem/rust-cache@v2, with: {shared-key: a, save-if: true, prefix-key: TAG}}
                - {uses: Swatinem/rust-cache@v2, with: {shared-key: a, save-if: false, prefix-key: TAG}}
                - {uses: actions/cache/save@v4, if: "${{ !cancelled() }}", with: {key: "TAG-${{ runner.arch }}-a"}}
                - {uses: docker/build-push-action@v6, with: {cache-to: "type=gha,scope=TAG"}}
                - {uses: docker/build-push-action@v6}
                """));
  }

  @Test
  void legsForOtherSystemsAreRemovedWhereverTheRunnerComesFrom() {
    JsonNode plan =
        new Shop(home)
            .workflow(
                "ci",
                """
                on: pull_request
                jobs:
                  list: {runs-on: [self-hosted, linux], outputs: {all: "${{ steps.a.outputs.all }}"}, steps: [{id: a, run: ./list}]}
                  partly:
                    needs: list
                    runs-on: ${{ matrix.os }}
                    strategy: {matrix: {os: [ubuntu-latest, macos-15], n: "${{ fromJSON(needs.list.outputs.all) }}"}}
                    steps: [{run: make test}]
                  wholly:
                    needs: list
                    runs-on: ${{ matrix.os }}
                    strategy: {matrix: "${{ fromJSON(needs.list.outputs.all) }}"}
                    steps: [{run: make test}]
                  included:
                    runs-on: ${{ matrix.os || 'ubuntu-latest' }}
                    strategy: {matrix: {include: [{v: 1}, {v: 2, os: windows-2025, exe: .exe}]}}
                    steps: [{run: "./tool${{ matrix.exe }}"}]
                  variable: {runs-on: "${{ vars.MAC || 'macos-15' }}", steps: [{run: make test}]}
                  called:
                    strategy: {matrix: {os: [ubuntu-latest, windows-2025]}}
                    uses: ./.github/workflows/inner.yml
                    with: {os: "${{ matrix.os }}"}
                """)
            .workflow(
                "inner",
                "on: {workflow_call: {inputs: {os: {type: string}}}}\njobs: {test: {runs-on: '${{ inputs.os }}', steps: [{run: make test}]}}")
            .commit()
            .dryRun("ci")
            .succeeds()
            .json();
    JsonNode jobs = copy(plan).path("jobs");

    assertThat(keys(plan.path("leftOut"))).containsExactly("variable");
    assertThat(jobs.at("/list/runs-on").asText()).isEqualTo(OTHER);
    assertThat(jobs.at("/partly/strategy/matrix"))
        .isEqualTo(parse("{os: [ubuntu-latest], n: '${{ fromJSON(needs.list.outputs.all) }}'}"));
    assertThat(jobs.at("/wholly/runs-on").asText())
        .contains("'windows'")
        .endsWith("&& matrix.os || '" + OTHER + "' }}");
    assertThat(jobs.at("/included/steps/0/run").asText()).isEqualTo("./tool${{ '' }}");
    assertThat(jobs.at("/called/strategy/matrix")).isEqualTo(parse("os: [ubuntu-latest]"));
  }

  @Test
  void anUnknownKeyIsPassedOnWithANote() {
    JsonNode plan =
        plan(
            "on: pull_request\nflavour: new\njobs:\n  test: {runs-on: ubuntu-latest, retries: 2, snapshot: golden, steps: [{run: make test}]}");

    assertThat(keys(copy(plan).at("/jobs/test"))).containsExactly("runs-on", "retries", "steps");
    assertThat(copy(plan).path("flavour").asText()).isEqualTo("new");
    assertThat(plan.path("notes").toString())
        .contains(
            "key flavour (.github/workflows/ci.yml:2)", "key retries", "runs without: snapshot");
  }

  private JsonNode plan(String workflow) {
    return new Shop(home).workflow("ci", workflow).commit().dryRun("ci").succeeds().json();
  }
}
