#!/usr/bin/env bash
# No document has another file loaded or an entity expanded, whether it is an input or lies in an object.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

accc --emit=xcodeml "$ACCC_SOURCE_DIR/tests/xcodeml/parts/small.c" -o good.xml
# Opening it would never end.
mkfifo other

# write_document DECLARATION REFERENCE
write_document() {
    sed "1d; s|<typeTable>|$2<typeTable>|" good.xml | cat <(echo "$1") - >bad.xml
}

# refused MESSAGE
refused() {
    check_fails "$1" timeout 60 accc -target=host -c bad.xml -o bad.o
    grep -qE '^bad\.xml:[0-9]+:[0-9]+: error: ' stderr.txt || fail "the error has no place"
    check_absent bad.o
}

bomb='<!ENTITY e0 "text">'
for level in {1..12}; do
    bomb+="<!ENTITY e$level \"$(repeat 10 "&e$((level - 1));")\">"
done
for declaration in 'SYSTEM "other"' 'PUBLIC "name" "other"' '[<!ENTITY e12 SYSTEM "other">]' \
    '[<!ENTITY % part SYSTEM "other"> %part;]' "[$bomb]"; do
    write_document "<!DOCTYPE XcodeProgram $declaration>" '\&e12;'
    refused "no document type declaration"
done
iconv -t UTF-16 bad.xml >wide.xml
mv wide.xml bad.xml
refused "no document type declaration"
write_document "" '\&e12;'
refused "malformed XML"
write_document "" '<include xmlns="http://www.w3.org/2001/XInclude" href="other"/>'
refused "no namespaces"

require objcopy
printf '#pragma acc routine seq\nint one(void) { return 1; }\n' >routine.c
printf '#pragma acc routine seq\nint one(void);\nint main(void) {\n#pragma acc serial\none();\n}\n' >main.c
accc -target=host -c routine.c main.c
objcopy --dump-section .accc.units=record routine.o
python3 - <<'EOF'
import struct, zlib
record = open("record", "rb").read()
description_size = struct.unpack_from("I", record, 12)[0]
description, packed = record[24 : 24 + description_size], record[24 + description_size :]
xml = zlib.decompress(packed).replace(b"?>", b'?><!DOCTYPE XcodeProgram SYSTEM "other">', 1)
packed = zlib.compress(xml)
open("record", "wb").write(record[:16] + struct.pack("II", len(xml), len(packed)) + description + packed)
EOF
objcopy --update-section .accc.units=record routine.o
check_fails "no document type declaration" timeout 60 accc -target=host main.o routine.o -o program
check_absent program
