#!/bin/sh
# Plans, builds and reviews one feature, each in a child of its own. It uses your runtime and your login.
# In a git repository that has these sources: flow.sh <target> <feature>
set -eu
target=$1

child() {
  id=$(xcaf dispatch "$@" --target "$target" --worktree --trust --background)
  xcaf runs wait "$id" >&2
}

child plan --set "feature=$2"
child execute --from "$id" --include message --allow Edit --allow Write
built=$id
# The reviewer gets the diff, and not the builder's account of it.
child review --from "$built" --include diff --max-chars 100000
echo "To take the change: xcaf runs diff $built | git apply"
