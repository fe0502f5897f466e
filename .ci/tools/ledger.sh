# shellcheck shell=bash
# DuckDB runs the query in docs/ledger.md.
command -v duckdb >/dev/null || conda_install duckdb-cli=1.5.1
