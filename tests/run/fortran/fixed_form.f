C     Fixed form: implicit typing, COMMON, DATA, a statement function,
C     shared labels, and blanks that mean nothing.
! options: -std=legacy -Wno-line-truncation
      PROGRAM FIXED
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 12)
      COMMON /GRID/ A(N, N), KOUNT
      DIMENSION W(2)
      DATA W /0.5D0, 2D0/
      SQ(X) = X * X + OFFSET
      OFFSET = 3
      KOUNT = 0
C$ACC DATA COPYOUT(A)
*$ACC PARALLEL LOOP COLLAPSE(2)
c$acc&  REDUCTION(+:KOUNT)
      DO 10 J = 1, N
      DO10I=1,N
         A(I, J) = S Q(DBLE(I))                                         SEQ00010
     &           + W(MOD(J, 2) + 1)
         KO UNT = KOUNT + 1
   10 CONTINUE
!$ACC KERNELS
      DO 20 I = 1, N
   20 A(I, 1) = -A(I, 1)
!$ACC END KERNELS
C$ACC END DATA
      CALL VERIFY
      END

      SUBROUTINE VERIFY
      DOUBLE PRECISION B
      COMMON /GRID/ B(144), KOUNT
      IF (KOUNT .NE. 144) STOP 1
      IF (ABS(B(2) + 9) .GT. 1D-12) STOP 2
      IF (ABS(B(144) - 147.5D0) .GT. 1D-12) STOP 3
      END
