C     Statements that only their shape tells apart, Hollerith constants
C     that hold quotes and comment characters, and a label that a region
C     shares with the loops of the host around it.
! targets: host
! options: -std=legacy -w
      REAL*8 D1, FUNCTIONA(2)
      CHARACTER*4, WORD
      INTEGER*4 H, COUNTS(3) /2*1, 5/, A(3, 3, 3)
      DATA H /4H';!(/
   20 FORMAT(5HA'B;C, 1X, 4H;END)
      A = 0
C$ACC SERIAL COPY(DO10I, D1, FUNCTIONA, WORD)
      DO 10 I = 1.5
      D1 = 1.D0 + 1.E1
      FUNCTION A(1) = 2
      IF (1.EQ.1.AND.2..GT.1.) FUNCTIONA(2) = 3
      WORD =                                                         'A'
     !//'!;'
C$ACC ENDSERIAL
      IF (DO10I .NE. 1.5 .OR. D1 .NE. 11) STOP 1
      IF (SUM(FUNCTIONA) .NE. 5 .OR. WORD .NE. 'A!;') STOP 2

      DO 30 K = 1, 3
      DO 30, J = 1, 3
C$ACC PARALLELLOOP GANGVECTOR
      DO 30 I = 1, 3
   30 A(I, J, K) = A(I, J, K) + COUNTS(I) * J * K
C$ACC END PARALLEL LOOP
      IF (SUM(A) .NE. 7 * 36) STOP 3
      END
