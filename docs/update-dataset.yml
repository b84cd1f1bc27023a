# Rebuilds a dataset from Wahapedia's export each week, and opens a pull request with what changed and a new release.
#
# 1. Copy this file to .github/workflows/ in the repository that holds your dataset.
# 2. Fill in `env` below.
# 3. In Settings > Actions > General, allow GitHub Actions to create pull requests.
# 4. In Settings > Pages, deploy from your default branch. Merging a pull request then publishes its release, and
#    https://OWNER.github.io/REPOSITORY/releases/index.json lists them all.
#
# GitHub stops the schedule of a public repository after 60 days without activity. Enable it again under Actions.
name: Update the dataset

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
    inputs:
      allow_loss:
        description: Go on even if many records or values would be lost
        type: boolean
        default: false

env:
  # warsheet is not on PyPI. Give the address of a clone that you trust, and a tag or commit.
  WARSHEET: git+https://github.com/OWNER/REPOSITORY@COMMIT
  # wh40k-11e, aos-4e, or both with a space between. Wahapedia's robots.txt is reported to disallow wh40k-10e.
  GAMES: wh40k-11e
  DATASET: output
  RELEASES: releases
  # Rules text belongs to its publisher. Set this to true to commit numbers and names only.
  NO_TEXT: "false"
  BRANCH: update-dataset

permissions:
  contents: write
  pull-requests: write

concurrency: update-dataset

defaults:
  run:
    shell: bash

jobs:
  update:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install warsheet
        run: python -m pip install "$WARSHEET"

      # With the last run's downloads at hand, fetch asks only for what has changed.
      - uses: actions/cache@v5
        with:
          path: raw/downloads
          key: downloads-${{ github.run_id }}
          restore-keys: downloads-

      - name: Fetch
        run: |
          read -ra games <<< "$GAMES"
          for game in "${games[@]}"; do warsheet fetch "$game"; done

      - name: Build and validate
        id: build
        env:
          ALLOW_LOSS: ${{ inputs.allow_loss }}
        run: |
          if [ -f "$DATASET/manifest.json" ]; then cp -R "$DATASET" "$RUNNER_TEMP/old"; fi
          options=(--output "$DATASET")
          if [ "$NO_TEXT" = true ]; then options+=(--no-text); fi
          if [ "$ALLOW_LOSS" = true ]; then options+=(--allow-loss); fi
          warsheet build raw "${options[@]}"
          warsheet validate "$DATASET"

      - name: Describe the changes
        id: describe
        run: |
          changes="$RUNNER_TEMP/changes.md"
          body="$RUNNER_TEMP/body.md"
          if [ ! -d "$RUNNER_TEMP/old" ]; then
            echo "The first build of the dataset, so there is nothing to compare it with." > "$changes"
          elif warsheet diff "$RUNNER_TEMP/old" "$DATASET" --format markdown > "$changes"; then
            echo "No record changed."
            exit 0
          elif [ ! -s "$changes" ]; then
            exit 1 # diff failed, and has said why
          fi
          # GitHub refuses a body of more than 65,536 characters.
          if [ "$(wc -c < "$changes")" -le 60000 ]; then
            cp "$changes" "$body"
          else
            head -c 60000 "$changes" | LC_ALL=C sed '$d' > "$body"
            run="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
            printf '\n\nCut short here. The whole list is the artifact "changes" of %s\n' "$run" >> "$body"
          fi
          echo "changed=true" >> "$GITHUB_OUTPUT"

      - name: Add a release
        id: release
        if: steps.describe.outputs.changed == 'true'
        run: |
          warsheet release "$DATASET" --output "$RELEASES" --date "$(date -u +%F)"
          touch .nojekyll # or GitHub Pages would rewrite the Markdown

      - uses: actions/upload-artifact@v7
        if: steps.describe.outputs.changed == 'true'
        with:
          name: changes
          path: ${{ runner.temp }}/changes.md

      - name: Open or update the pull request
        if: steps.describe.outputs.changed == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --create "$BRANCH"
          git add --all -- "$DATASET" "$RELEASES" .nojekyll
          git commit --message "Update the dataset"
          git push --force origin "$BRANCH"
          number="$(gh pr list --head "$BRANCH" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')"
          if [ -n "$number" ]; then
            gh pr edit "$number" --body-file "$RUNNER_TEMP/body.md"
          else
            gh pr create --base "$GITHUB_REF_NAME" --head "$BRANCH" --title "Update the dataset" \
              --body-file "$RUNNER_TEMP/body.md"
          fi
