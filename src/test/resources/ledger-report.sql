-- What `bench report` computes, for DuckDB: each group's counts and times, and those of its phases.
CREATE TEMP TABLE records AS
SELECT
  source, lower(timing.provider) AS provider, benchmark.providerFamily AS family, benchmark.providerKind AS kind,
  benchmark.providerCategory AS category, timing.machineType AS machine, benchmark.commandFingerprint AS command,
  benchmark.coldRun AS cold, timing.exitCode = 0 AS passed, timing.totalMs AS total, timing.runnerTotalMs AS runner,
  timing.syncMs AS sync, timing.commandMs AS work, timing.runnerPhases AS runner_phases, timing.syncPhases AS sync_phases
FROM read_json('large.jsonl', format = 'newline_delimited', columns = {
  source: 'VARCHAR',
  benchmark: 'STRUCT(commandFingerprint VARCHAR, providerFamily VARCHAR, providerKind VARCHAR, providerCategory VARCHAR, coldRun BOOLEAN)',
  timing: 'STRUCT(provider VARCHAR, machineType VARCHAR, exitCode INTEGER, totalMs BIGINT, runnerTotalMs BIGINT, syncMs BIGINT,
    commandMs BIGINT, runnerPhases STRUCT(name VARCHAR, ms BIGINT)[], syncPhases STRUCT(name VARCHAR, ms BIGINT)[])'});

SELECT source, provider, family, kind, category, machine, command, cold, count(*), count(*) FILTER (passed),
  quantile_disc(total, [0.5, 0.95]) FILTER (passed), quantile_disc(runner, [0.5, 0.95]) FILTER (passed),
  median(sync) FILTER (passed), median(work) FILTER (passed)
FROM records GROUP BY ALL ORDER BY ALL;

SELECT source, provider, family, kind, category, machine, command, cold, part, phase.name, count(*),
  quantile_disc(phase.ms, [0.5, 0.95])
FROM (
  SELECT *, 'runner' AS part, unnest(runner_phases) AS phase FROM records WHERE passed
  UNION ALL
  SELECT *, 'sync' AS part, unnest(sync_phases) AS phase FROM records WHERE passed)
GROUP BY ALL ORDER BY ALL;
