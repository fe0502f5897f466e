package furlong.race;

import static furlong.race.Shop.copy;
import static furlong.race.Shop.keys;
import static furlong.race.Shop.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No copy publishes, and what only looks like publishing still runs. */
class PublishingTest {
  /** A step, then what the copy has: the same, nothing, or another. */
  private static final String STEPS =
      """
      run: npm publish --access public                               =>
      run: pnpm -r --filter ./packages publish                       =>
      run: NODE_ENV=production npm run deploy                        =>
      run: pnpm --filter docs run deploy:prod                        =>
      run: npx pkg-pr-new publish                                    =>
      run: ./mvnw -B clean deploy                                    =>
      run: ./gradlew :lib:publishAllPublicationsToCentral            =>
      run: "docker buildx build \\\\\\n  --push ."                   =>
      run: if true; then sudo docker push shop; fi                   =>
      run: git -C site push origin HEAD:gh-pages                     =>
      run: echo $(gh release create v1)                              =>
      run: bash <(curl -s https://codecov.io/bash)                   =>
      run: aws s3 sync dist s3://shop --delete                       =>
      run: kubectl -n live apply -f shop.yml                         =>
      run: ./scripts/deploy.sh                                       =>
      run: gh pr comment 1 --body done                               =>
      run: "npm ${{ matrix.verb }}"                                  =>
      run: "docker buildx build ${{ vars.A && '--push' || '' }} ."   =>
      run: tools/site deploy                                         =>
      {uses: someone/image-builder@v1, with: {push: true}}           =>
      uses: codecov/codecov-action@v5                                =>
      uses: someone/coveralls-python-action@v1                       =>
      uses: someone/sticky-pull-request-comment@v2                   =>
      uses: pypa/gh-action-pypi-publish@release/v1                   =>
      {uses: docker/build-push-action@v6, with: {push: true}}        =>
      {uses: goreleaser/goreleaser-action@v6, with: {args: release}} =>
      {uses: nick-fields/retry@v3, with: {command: cargo publish}}   =>
      {uses: actions/github-script@v7, with: {script: "github.rest.issues.createComment({})"}} =>
      {uses: docker/login-action@v3, with: {password: "${{ secrets.HUB }}"}} =>
      {uses: docker/login-action@v3, with: {password: "${{ github.token }}"}} => same
      {uses: goreleaser/goreleaser-action@v6, with: {args: release --snapshot}} => same
      uses: obi1kenobi/cargo-semver-checks-action@v2                 => same
      run: cargo publish --dry-run                                   => same
      run: cargo test --features publish                             => same
      run: cargo llvm-cov --codecov --output-path codecov.json       => same
      run: ./gradlew publishToMavenLocal                             => same
      run: pip install coveralls                                     => same
      run: dotnet publish -c Release                                 => same
      run: make release                                              => same
      run: docker push localhost:5000/shop                           => same
      run: git stash push                                            => same
      run: aws s3 cp s3://shop/fixtures.tar .                        => same
      run: "# npm publish\\necho 'then npm publish'"                 => same
      run: mvn -B verify sonar:sonar -Pci                            => run: mvn -B verify -Pci
      run: make test && codecov -f out.xml                           => run: "make test && echo skipped "
      run: "npm test\\nif true; then npm publish; fi"                => run: "npm test\\nif true; then echo skipped ; fi"
      {uses: docker/build-push-action@v6, with: {push: "${{ github.event_name == 'push' }}"}} => {uses: docker/build-push-action@v6, with: {push: false}}
      {uses: docker/build-push-action@v6, with: {file: a, push: "${{ vars.PUSH }}"}} => {uses: docker/build-push-action@v6, with: {file: a, push: false}}
      {uses: docker/build-push-action@v6, with: {outputs: "type=image,push=${{ vars.PUSH }}"}} => {uses: docker/build-push-action@v6, with: {outputs: "type=image,push=false"}}
      """;

  @TempDir private Path home;

  @Test
  void aTestJobLosesExactlyWhatReachesOut() {
    List<String[]> cases = Shop.table(STEPS);
    StringBuilder jobs = new StringBuilder("on: pull_request\njobs:\n");
    for (String[] each : cases) {
      jobs.append(
              "  j"
                  + cases.indexOf(each)
                  + ":\n    runs-on: ubuntu-latest\n    strategy: {matrix: {verb: [publish]}}\n")
          .append("    steps:\n      - run: go test\n      - " + each[0] + "\n");
    }

    JsonNode copy =
        copy(
            new Shop(home).workflow("ci", jobs.toString()).commit().dryRun("ci").succeeds().json());

    SoftAssertions.assertSoftly(
        softly -> {
          for (String[] each : cases) {
            String rest =
                each[1].isEmpty() ? "" : "\n- " + (each[1].equals("same") ? each[0] : each[1]);
            softly
                .assertThat(copy.at("/jobs/j" + cases.indexOf(each) + "/steps").toString())
                .as(each[0])
                .isEqualTo(parse("- run: go test" + rest).toString());
          }
        });
  }

  @Test
  void aJobThatExistedOnlyToPublishGoesWithThoseThatNeedIt() {
    JsonNode plan =
        new Shop(home)
            .workflow(
                "ci",
                """
                on: pull_request
                jobs:
                  authorize: {runs-on: ubuntu-latest, environment: strangers, steps: [{run: "true"}]}
                  title: {runs-on: ubuntu-latest, steps: [{uses: amannn/action-semantic-pull-request@v5}]}
                  test: {needs: [authorize, title], runs-on: ubuntu-latest, steps: [{run: npm test}]}
                  build: {runs-on: ubuntu-latest, steps: [{run: npm run build}, {run: npx wrangler pages deploy dist}]}
                  e2e: {runs-on: ubuntu-latest, steps: [{uses: helm/kind-action@v1}, {run: kubectl apply -f shop.yml}]}
                  live:
                    runs-on: ubuntu-latest
                    environment: ${{ github.event.pull_request.head.repo.fork && 'approval' || '' }}
                    steps: [{run: npm test}]
                  nightly: {runs-on: ubuntu-latest, steps: [{run: npm run build}, {run: npx pkg-pr-new publish}]}
                  smoke: {needs: nightly, runs-on: ubuntu-latest, steps: [{run: ./smoke}]}
                  coverage:
                    needs: test
                    runs-on: ubuntu-latest
                    steps: [{uses: actions/download-artifact@v4}, {run: lcov -a .}, {uses: coverallsapp/github-action@v2}]
                """)
            .commit()
            .dryRun("ci")
            .succeeds()
            .json();

    assertThat(keys(copy(plan).path("jobs"))).containsExactly("test", "build", "e2e", "live");
    assertThat(copy(plan).at("/jobs/e2e/steps")).hasSize(2);
    assertThat(plan.at("/leftOut/nightly").asText())
        .isEqualTo("is there to publish, with pkg-pr-new publish (.github/workflows/ci.yml:12)");
  }

  @Test
  void theRepositorysOwnActionsAreSettledToo() {
    Shop shop = new Shop(home);
    shop.user.write(
        "ci/finish/action.yml",
        """
        description: Shows ${{ an example }}.
        runs:
          using: composite
          steps:
            - {shell: bash, run: make test}
            - {shell: bash, run: ./upload, if: github.event_name == 'push'}
            - {shell: bash, run: npm publish}
        """);
    shop.workflow(
            "ci",
            "on: pull_request\njobs: {all: {runs-on: ubuntu-latest, steps: [{uses: $/ci/finish}]}}")
        .commit();

    JsonNode plan = shop.dryRun("ci").succeeds().json();

    assertThat(copy(plan, "ci/finish/action.yml").at("/runs/steps"))
        .isEqualTo(parse("[{shell: bash, run: make test}]"));
    assertThat(plan.path("notes").toString()).contains("npm publish (ci/finish/action.yml:7)");
  }

  @Test
  void aRaceWithNoneOfTheTestsIsRefusedWithTheWayIn() {
    Shop shop =
        new Shop(home)
            .workflow(
                "ci",
                """
                on: pull_request
                jobs:
                  lint: {runs-on: ubuntu-latest, steps: [{run: ./lint}]}
                  test: {runs-on: ubuntu-latest, environment: keys, steps: [{run: make test}]}
                """)
            .commit();

    shop.dryRun("ci")
        .refuses(
            "none of its build or test work is left",
            "--job test --keep-permissions brings it in",
            "--job lint");
    shop.dryRun("ci", "--job", "lint").succeeds();
  }

  @Test
  void keepingOneJobsPermissionsGivesItsNeighboursNone() {
    Shop shop =
        new Shop(home)
            .workflow(
                "ci",
                "on: pull_request\npermissions: {id-token: write}\njobs: {call: {uses: ./.github/workflows/inner.yml}}")
            .workflow(
                "inner",
                """
                on: workflow_call
                jobs:
                  build: {runs-on: ubuntu-latest, steps: [{run: make}]}
                  test: {name: Cloud tests, needs: build, runs-on: ubuntu-latest, steps: [{run: make test}]}
                  live: {runs-on: ubuntu-latest, environment: live, steps: [{run: ./go-live}]}
                """)
            .commit();

    JsonNode plan =
        shop.dryRun("ci", "--job", "cloud tests", "--keep-permissions").succeeds().json();
    JsonNode inner = copy(plan, Shop.WORKFLOWS + "inner.yml");

    assertThat(copy(plan).at("/jobs/call/permissions/id-token").asText()).isEqualTo("write");
    assertThat(inner.at("/jobs/test/permissions/id-token").asText()).isEqualTo("write");
    assertThat(inner.at("/permissions/id-token").asText()).isEqualTo("none");
    assertThat(
            keys(
                shop.dryRun("ci", "--job", "call", "--keep-permissions")
                    .succeeds()
                    .json()
                    .path("leftOut")))
        .containsExactly("call/live");
  }
}
