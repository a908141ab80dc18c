name: replica-guard
description: Reports the replica counts that a pull request makes unsafe, as annotations and in the job's summary.
inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  arguments:
    description: More arguments of `replica-guard check`, one on each line, such as --settings=policy.yaml.
    default: ""
  base:
    description: The revision to compare with. On a pull request the default is its target. "none" reports every finding.
    default: ""
  checksums-sha256:
    description: The SHA-256 of the release's checksums.txt. With it, the step fails if the release's files were replaced.
    default: ""
runs:
  using: composite
  steps:
    - name: Install the command
      shell: bash
      # A composite action is given its repository and ref only in env.
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        CHECKSUMS_SHA256: ${{ inputs.checksums-sha256 }}
      working-directory: ${{ github.action_path }}
      run: scripts/github-install
    - name: Check
      shell: bash
      env:
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_ARGUMENTS: ${{ inputs.arguments }}
        CHECK_BASE: ${{ inputs.base }}
      run: PATH="$RUNNER_TEMP/replica-guard/bin:$PATH" "$GITHUB_ACTION_PATH/scripts/github-check"
