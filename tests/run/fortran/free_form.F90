! Free form as people write it: cpp, any case, continuations, semicolons, names that are keywords, the old region
! spelling, and no program line.
#define SUM_OF(name) reduction(+:name)
#define LENGTH 30
include 'parts/checks.inc'

use checks
IMPLICIT NONE
Integer :: If(LENGTH), do, Total, end

total = 0; end = 2
!$ACC Parallel   Loop &   ! a comment
! a comment line between the parts
    !$acc & CopyOut(IF) &
!$acc SUM_OF(TOTAL)
DO do = 1, LENGTH; if(do) = do * e&
    &nd
    if (if(do) .GT. 0) total = total + &

        if(DO)
ENDDO
call check(total == LENGTH * (LENGTH + 1), 'a continued directive')

#if _OPENACC >= 202211
!$acc region
do do = 1, LENGTH
    if(do) = -if(do)
end do
!$acc end region
#endif
call check(sum(if) == -total, 'region')
end
