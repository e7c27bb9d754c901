#!/usr/bin/env bash
# A wrong document gets a located error, and no output.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

accc --emit=xcodeml "$ACCC_SOURCE_DIR/tests/xcodeml/parts/small.c" -o good.xml

# refused MESSAGE: about bad.xml
refused() {
    check_fails "$1" accc -target=host -c bad.xml -o bad.o
    grep -qE '^bad\.xml:[0-9]+:[0-9]+: error: ' stderr.txt || fail "the error has no place"
    check_absent bad.o
}

# refused_after SED_SCRIPT MESSAGE
refused_after() {
    sed -E "$1" good.xml >bad.xml
    refused "$2"
}

# refused_types ENTRIES MESSAGE
refused_types() {
    refused_after "s|<typeTable>|&$1|" "$2"
}

: >bad.xml
refused "malformed XML"
head -n 40 good.xml >bad.xml
refused "ends too early"
refused_after 's|</typeTable>|</other>|' "malformed XML"
refused_after 's|(<XcodeProgram version=)"1"|\1"99"|' "version '99'"
refused_after 's|<name>main|<name>\\q|' "a backslash must begin"

refused_after 's|<continueStatement|& colour="red"|' "unexpected attribute 'colour'"
refused_after 's|<continueStatement|<skipStatement|' "<skipStatement>: not expected in <then>"
refused_after '/<intConstant.*>3</d' "too few children"
refused_after '/<intConstant.*>3</p' "not expected in <logEQExpr>"
refused_after 's|(<intConstant.*>)3<|\1three<|' "not a number"
refused_after 's|(<intConstant.*>)3<|\14294967296<|' "do not agree"
refused_after 's|<mulExpr type="double"|<mulExpr|' "'type' is missing"
refused_after 's|<mulExpr type="double"|<mulExpr type="P99"|' "unknown type 'P99'"
refused_after 's|mulExpr|arrayRef|' "do not agree"
refused_after 's|(<Var.*>)total<|\1other<|' "unknown symbol 'other'"
refused_after 's|member_index="1"|member_index="2"|' "from 0 to 1"
refused_after 's|(<forStatement.*) end="[0-9]+"|\1 end="99999999"|' "'end' must be a number"
refused_after 's|(<ACCPragma.*) begin="[0-9]+"|\1|' "overlaps"
refused_after 's|<string>NUM_GANGS|<string>COPY|' "not an operand of 'copy'"
refused_after 's| spelling="n"||' "no spelling"
refused_after 's|<string>PARALLEL_LOOP|<string>UPDATE|' "do not agree"
refused_after 's|(<functionDefinition.*) is_definition="1"|\1|' "do not agree"
refused_after '/<returnStatement/,/<.returnStatement/s|<Var type="double"(.*>)total<|<Var type="int"\1i<|' "'i' is used outside its block"

refused_types '<pointerType type="X" ref="X"/>' "in terms of itself"
refused_types '<structType type="X"><symbols><id type="X"/></symbols></structType>' "in terms of itself"
refused_types '<arrayType type="X" element_type="int" array_size="*"><arraySize><sizeOfExpr type="long" \
    operand_type="X" file="a.c"/></arraySize></arrayType>' "in terms of itself"
refused_types '<pointerType type="int" ref="int"/>' "defined twice"
refused_after 's|offset="8"|offset="12"|' "does not fit"

# nested DEPTH: a document with that many negations around a constant.
nested() {
    sed -n '/<intConstant.*>3</q;p' good.xml
    printf '<unaryMinusExpr type="int">%.0s' $(seq "$1")
    echo '<intConstant type="int">3</intConstant>'
    printf '</unaryMinusExpr>%.0s' $(seq "$1")
    sed '1,/<intConstant.*>3</d' good.xml
}
nested 10000 >deep.xml
accc --emit=xcodeml deep.xml -o deep-again.xml
nested 100000 >bad.xml
refused "nested more than"
