#!/usr/bin/env bash
# Modules go where gfortran puts them, keep their dates, and appear in its dependencies.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

mkdir modules
sed 's/implicit none/use scaling/; s/+ numbers(i)/+ scaled(numbers(i))/' sum.f90 >user.f90
accfc -Jmodules -c scaling.f90
check_absent scaling.mod
accfc -Imodules user.f90 scaling.o -o user
check_sum ./user

touch -d 2001-01-01 modules/*
sed -i 's/factor \* number/number * factor/' scaling.f90
accfc -module modules -c scaling.f90
check_equal "" "$(find modules -type f -newermt 2002-01-01)"

for name in scaling user; do
    mkdir -p plain
    gfortran -cpp -MD -Jplain -c $name.f90
    sed 's/plain/modules/g' $name.d | tr -d '\\\n' | tr -s ' ' >expected.txt
    accfc -cpp -MD -Jmodules -c $name.f90
    tr -d '\\\n' <$name.d | tr -s ' ' | diff expected.txt -
done
check_equal "" "$(find modules -type f -newermt 2002-01-01)"
