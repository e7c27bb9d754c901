#!/bin/bash
# A .pz file of version 1 still runs.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

"${ACCC_CC:-cc}" -shared -fPIC "$ACCC_SOURCE_DIR/tests/simulators/parts/version1_module.c" -o module.so
python3 - <<'END'
import struct
module = open("module.so", "rb").read()
checksum = 0x811C9DC5
for byte in module:
    checksum = (checksum ^ byte) * 0x01000193 % 2**32
open("old.pz", "wb").write(struct.pack("=8sIIQ", b"accc.pz", 1, checksum, len(module)) + module)
END
for mode in timed fast; do
    check_equal $((3 * 128 * 128)) "$(ACCC_SIM=$mode "$ACCC_BUILD_DIR/tests/simulators/run-kernel" old.pz add_three)"
done
