.pitbridge:
  stage: test
  image: maven:3.9-eclipse-temurin-17-noble
  variables:
    # --since needs the history.
    GIT_DEPTH: "0"
    MAVEN_OPTS: -Dmaven.repo.local=$CI_PROJECT_DIR/.m2/repository
    PIPX_BIN_DIR: /usr/local/bin
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends git pipx
    - pipx install "$PITBRIDGE_SOURCE"
  cache:
    - key: maven
      when: always
      paths:
        - .m2/repository
    # Each branch keeps its own verdicts. GitLab keeps those of protected branches out of the others' reach.
    - key: pitbridge-$CI_COMMIT_REF_SLUG
      when: always
      paths:
        - target/pitbridge/export.json
        - target/pitbridge/store
  artifacts:
    when: always
    expose_as: Mutation report
    paths:
      - target/pitbridge/report.html

mutation-score:
  extends: .pitbridge
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - pitbridge reduce --fail-under 80 --budget 15m

mutation-score-of-changes:
  extends: .pitbridge
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # A merged-results pipeline has the target's newer commits too, and only there is the first of these set.
    - pitbridge reduce --since "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" --fail-under 80
