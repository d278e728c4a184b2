name: Mutation testing

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  pitbridge:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # --since needs the history.
          fetch-depth: 0

      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Install pitbridge
        run: pipx install "$PITBRIDGE_SOURCE"
        env:
          PITBRIDGE_SOURCE: ${{ vars.PITBRIDGE_SOURCE }}

      - name: Keep verdicts between runs
        uses: actions/cache@v4
        with:
          path: |
            target/pitbridge/export.json
            target/pitbridge/store
          key: pitbridge-${{ github.sha }}
          restore-keys: pitbridge-

      - name: Gate the whole project
        if: github.event_name == 'push'
        run: pitbridge reduce --fail-under 80 --budget 15m --format markdown

      - name: Gate the changed code
        if: github.event_name == 'pull_request'
        run: pitbridge reduce --since "origin/$GITHUB_BASE_REF" --fail-under 80 --format markdown,github

      - name: Show the summary and annotate survivors
        if: ${{ !cancelled() }}
        run: |
          if [ -f target/pitbridge/summary.md ]; then cat target/pitbridge/summary.md >> "$GITHUB_STEP_SUMMARY"; fi
          if [ -f target/pitbridge/github-annotations.txt ]; then cat target/pitbridge/github-annotations.txt; fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mutation-report
          path: target/pitbridge/report.html
          if-no-files-found: ignore
