#!/usr/bin/env bash
# accc-mncore prints dumps in each form, and refuses a faulty file before it prints any.
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >dumps.vsm <<'END'
d set $lm0n0c0b0m0p1 2 4004000000000000s3fc00000_c0000000
r 2 000000010 001 h3e00_4000_0_bf00
d set $llb1n1c1b7 1 l1l2
lpassa $lm[0,2,0,4] $t $omr3
d getd $lm0n0c0b0m0p1 1
d getf $m2n0c0b0m0p1 2
d get $tn0c0b0m0p1 1
d getf $llm0n0c0b0m0p1 1
d geth $d16n2 1
d get $lb5n1c1b7 1
d get $omr3n0c0b0m0p1 1
END
accc-mncore dumps.vsm >got.txt
diff - got.txt <<'END'
DEBUG-LM0(n0c0b0m0p1,0):(2.5) (0x4004000000000000) #d getd $lm0n0c0b0m0p1 1
DEBUG-LM0(n0c0b0m0p1,2):(1.5) (0x3fc00000) #d getf $m2n0c0b0m0p1 2
DEBUG-LM0(n0c0b0m0p1,3):(-2) (0xc0000000) #d getf $m2n0c0b0m0p1 2
DEBUG-TREG(n0c0b0m0p1,0):(f:2.5, i:{{0x4004,0x0},{0x0,0x0}}, v:0x4004000000000000) #d get $ltn0c0b0m0p1 1
DEBUG-LM0(n0c0b0m0p1,0):{(2.0625, 0) (0x40040000, 0x00000000), (1.5, -2) (0x3fc00000, 0xc0000000)} #d getf $llm0n0c0b0m0p1 1
DEBUG-DRAM(n2,16):(1, 2, 0, -1.5) (0x3e00, 0x4000, 0x0000, 0xbf00) #d geth $d16n2 1
DEBUG-L1BM(n1c1b7,5):(f:0, i:{{0x0,0x0},{0x0,0x2}}, v:0x2) #d get $lb5n1c1b7 1
DEBUG-OMR(n0c0b0m0p1,3):Mask{0} #d get $omr3n0c0b0m0p1 1
DEBUG-OMR(n0c0b0m0p1,3):Mask{0} #d get $omr3n0c0b0m0p1 1
DEBUG-OMR(n0c0b0m0p1,3):Mask{0} #d get $omr3n0c0b0m0p1 1
DEBUG-OMR(n0c0b0m0p1,3):Mask{15} #d get $omr3n0c0b0m0p1 1
END

accc-mncore --check --cycles dumps.vsm >got.txt 2>cycles.txt
check_equal "" "$(cat got.txt)"
grep -qE '^steps +1$' cycles.txt
check_fails "dumps.vsm:4:11: error: an address for each cycle needs flat mode" accc-mncore --auto-stride dumps.vsm
check_fails "cannot write the dumps" accc-mncore dumps.vsm >/dev/full

cat >all.vsm <<'END'
d get $lr0 1
END
check_equal 4096 "$(accc-mncore all.vsm | wc -l)"
check_equal 8192 "$(accc-mncore --generation=1 all.vsm | wc -l)"

cat >early.vsm <<'END'
d get $lr0n0c0b0m0p0 1
mvb/n64i01 $p0@0 $lc0
l2bmb $lc0 $lb0
END
check_fails "early.vsm:3:7: error: this reads a part of L2BM" accc-mncore early.vsm >got.txt
check_equal "" "$(cat got.txt)"
check_equal "      ^" "$(tail -n 1 stderr.txt)"
check_equal 1 "$(accc-mncore --instant-mvs early.vsm | wc -l)"

check_fails "missing.vsm" accc-mncore missing.vsm
check_fails "no input file" accc-mncore
check_fails "unknown option '--generation=3'" accc-mncore --generation=3 all.vsm
check_fails "only one input file" accc-mncore all.vsm early.vsm
check_fails ":1:1: error: unknown instruction" accc-mncore "$(command -v accc-mncore)"
