#!/usr/bin/env bash
# The manual's links lead somewhere.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
checker=$ACCC_SOURCE_DIR/tests/manual/check_links.py

python3 "$checker" "$ACCC_SOURCE_DIR"

mkdir docs
echo '[here](docs/page.md#gone) and [there](docs/gone.md)' >README.md
echo '# Page' | tee docs/page.md >docs/unlisted.md
check_fails "page.md has no heading for #gone" python3 "$checker" .
check_contains stderr.txt "docs/gone.md"
check_contains stderr.txt "does not list unlisted.md"
