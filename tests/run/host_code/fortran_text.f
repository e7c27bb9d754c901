! options: -std=legacy
C     Where generated statements go in fixed form: around loops that end on
C     one label, at each return after a declare, and past column 72.
      SUBROUTINE DOUBLE(A, N, MODE)
      INTEGER N, MODE, I
      REAL A(N)
C$ACC DECLARE COPY(A)
C$ACC PARALLEL LOOP
      DO 99999 I = 1, N
         A(I) = 2 * A(I)
99999 CONTINUE
      IF (MODE .EQ. 1) RETURN
      IF (MODE .EQ. 2 .AND. N .GT. 0 .AND. N .LT. 1000000000 - 1) RETURN
      IF (MODE .EQ. 3) THEN
         RETURN
      END IF
      END

      PROGRAM TEXT
      INTEGER I, J, MODE
      REAL A(4), GRID(3, 2), ANARRAYWITHAVERYLONGNAMEINDEED(8)
      A = 1
      DO MODE = 1, 4
         CALL DOUBLE(A, 4, MODE)
         IF (ANY(NINT(A) .NE. 2**MODE)) STOP 1
      END DO
      GRID = 0
      DO 10 J = 1, 2
C$ACC PARALLEL LOOP
      DO 10 I = 1, 3
   10 GRID(I, J) = GRID(I, J) + I * J
      IF (NINT(GRID(3, 2)) .NE. 6) STOP 2
C$ACC KERNELS COPYOUT(ANARRAYWITHAVERYLONGNAMEINDEED(1 + 0 * 1000000 :
C$ACC&                8 + 0 * 1000000))
      ANARRAYWITHAVERYLONGNAMEINDEED = 5
C$ACC END KERNELS
      IF (ANY(NINT(ANARRAYWITHAVERYLONGNAMEINDEED) .NE. 5)) STOP 3
      END
