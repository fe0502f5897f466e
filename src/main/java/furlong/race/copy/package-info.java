/**
 * Makes the copies of a workflow that a race runs. A copy does what a pull request's run does,
 * although a push starts it; it can publish nothing; and it does the same work on every arm.
 *
 * <p>For the arm {@code ubuntu-24.04-arm}, whose tag is {@code T}:
 *
 * <pre>
 * on: pull_request                           on: {push: {branches: [bench/...]}}
 * permissions: {packages: write}             permissions: {packages: read}
 * jobs:                                      env: {GOFLAGS: -count=1, ...}
 *   test:                                    jobs:
 *     if: github.base_ref == 'main'            test:
 *     strategy:                                  strategy:
 *       matrix: {os: [ubuntu, macos]}              matrix: {os: [ubuntu]}
 *     runs-on: ${{ matrix.os }}-latest           runs-on: ubuntu-24.04-arm
 *     steps:                                     steps:
 *       - uses: actions/cache&#64;v4                   - uses: actions/cache&#64;v4
 *         with: {key: deps}                          with: {key: T-${{ runner.arch }}-deps}
 *       - run: npx nx affected -t test             - run: npx nx run-many -t test
 *         env: {KEY: ${{ secrets.KEY }}}             env: {KEY: ""}
 *       - run: docker push shop
 *   deploy:
 *     environment: live
 * </pre>
 *
 * <p>{@link furlong.race.copy.Copies} takes these steps:
 *
 * <ol>
 *   <li><b>Settle.</b> To settle an expression is to write the value that it has in the {@code
 *       RacedEvent} in its place. {@code WorkflowSettler}, {@code JobSettler} and {@code
 *       StepSettler} do so job by job, following calls and the repository's own actions. On the way
 *       they remove privileges and steps that publish, and apply {@code CacheKeys} and {@code
 *       FullWork}. What they learn goes into the {@code Survey}.
 *   <li><b>Prune.</b> {@code Pruner} removes the jobs that were left out and those that cannot run
 *       without them, and {@code LostArtifacts} those that would miss a download.
 *   <li><b>Move.</b> {@code Move} gives the arm's runner to every leg that can run there.
 * </ol>
 *
 * <p>After an arm's first run, {@code Pruner}, {@code FailedLegs} and {@code KeptLegs} edit the
 * finished copies, since a resumed race has only those and no checkout.
 */
@NullMarked
package furlong.race.copy;

import org.jspecify.annotations.NullMarked;
