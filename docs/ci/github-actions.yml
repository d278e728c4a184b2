name: Mutation testing

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Where pip finds pitbridge. It is written here, since a pull request from a fork gets no variables.
  PITBRIDGE_SOURCE: REPLACE-ME

jobs:
  pitbridge:
    runs-on: ubuntu-latest
    env:
      # Optional. With it, verdicts are also reused where the tests get values from outside the project.
      PITBRIDGE_KEY: ${{ secrets.PITBRIDGE_KEY }}
    steps:
      - uses: actions/checkout@v4
        with:
          # --since needs the history.
          fetch-depth: 0
          submodules: recursive

      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Install pitbridge
        run: pipx install "$PITBRIDGE_SOURCE"

      - name: Restore earlier verdicts
        id: verdicts
        uses: actions/cache/restore@v4
        with:
          path: |
            target/pitbridge/export.json
            target/pitbridge/store
          # A cache cannot be overwritten, so each attempt has its own key.
          key: pitbridge-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: |
            pitbridge-${{ github.sha }}-
            pitbridge-

      - name: Gate the whole project
        if: github.event_name == 'push'
        run: pitbridge reduce --fail-under 80 --budget 15m --format markdown

      - name: Gate the changed code
        if: github.event_name == 'pull_request'
        run: pitbridge reduce --since "origin/$GITHUB_BASE_REF" --fail-under 80 --format markdown,github

      - name: Save the verdicts, whatever the gate says
        if: ${{ !cancelled() && steps.verdicts.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: |
            target/pitbridge/export.json
            target/pitbridge/store
          key: ${{ steps.verdicts.outputs.cache-primary-key }}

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
