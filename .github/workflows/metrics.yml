# Shows what a pull request does to the settings and the committed metrics. Nothing is trained.
# The job that runs the pull request's code can only read; the job that can write runs none of it.
name: Metrics

on: pull_request

permissions: {}

concurrency:
  group: metrics-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the merge commit, and the tip of the base branch as its first parent
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install DVC, and what the paired test needs
        run: python -m pip install -c constraints.txt "dvc>=3.60,<4" numpy scipy
      - name: Compare with the base branch
        env:
          BASE: ${{ github.base_ref }}
          PYTHONPATH: src
        run: |
          git branch --force -- "$BASE" HEAD^1
          python -m barsmith diff --markdown -- "$BASE" > "$RUNNER_TEMP/diff.md"
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: diff
          path: ${{ runner.temp }}/diff.md
          overwrite: true
          retention-days: 1

  comment:
    needs: diff
    # A fork's token cannot comment, so its pull requests get the job summary alone.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: diff
      - name: Write or update the comment
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
          MARKER: <!-- barsmith diff -->
        run: |
          { echo "$MARKER"; cat diff.md; } > comment.md
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id'
          ids=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq "$ours")
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/${ids%%$'\n'*}" --field body=@comment.md
          else
            gh api --silent --method POST "$ISSUES/$NUMBER/comments" --field body=@comment.md
          fi
