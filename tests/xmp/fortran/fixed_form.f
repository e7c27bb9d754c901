! Fixed form: every sentinel, continuation, blanks that mean nothing,
! sequence numbers, and loops that share their last statement.
! ranks: 1 2 3 4
! options: -std=legacy -Wno-unused-label -fcheck=bounds
      PROGRAM FIXED
      INCLUDE 'xmp_lib.h'
      PARAMETER (N = 7)
C$XMP NODES P(*)
*$XMP TEMPLATE T(N)
!$xmp distribute t(cyclic(2))
!$xmp+  onto p
      DIMENSION A(N), B(3,                                              00000010
C     A comment within the statement
     &   N), C(N), D(3, N)                                              00000020
      CHARACTER*100 TEXT
C$XMP ALIGN A(I) WITH T(I)
C$XMP ALIGN B(*, I) WITH T(I)
      DO 10 K = 1, 3
C$XMP LOOP ON T(I)
      DO 10 I = 1, N
         A  (I) = I
   10 B(K, I) = A(I) * K + A(I) * 0 + A(I) * 0 + A(I) * 0 + A(I) * 0    00000030
      DO 20 K = 1, 3
C$XMP GMOVE
   20 D(K, :) = B(K, :)
      IF (ANY(NINT(D(3, :)) .NE. (/(3 * I, I = 1, N)/))) STOP 1
      CALL DOUBLE(A, N)
C$XMP GMOVE
      C = A
      IF (NINT(SUM(C)) .NE. 56) STOP 2
      TEXT = 'NONE'
C$XMP TASK ON T(3)
      WRITE (TEXT, '(A, I2)') 'A string that is long enough to be foldedNUMBERED
     & when its statement is written anew:', NINT(A(3))
C$XMP END TASK
C$XMP BCAST (TEXT) FROM T(3)
      IF (TEXT(1:40) .NE. 'A string that is long enough to be folde')
     &   STOP 3
      IF (TEXT(41:) .NE. 'd when its statement is written anew: 6')
     &   STOP 4
      IF (XMP_NUM_NODES() .NE. XMP_ALL_NUM_NODES()) STOP 5
      END

      SUBROUTINE DOUBLE(X, N)
C$XMP NODES P(*)
C$XMP TEMPLATE T(N)
C$XMP DISTRIBUTE T(CYCLIC(2)) ONTO P
      REAL X
      DIMENSION X(N)
C$XMP ALIGN X(I) WITH T(I)
      IF (N .EQ. 0) GO TO 99
C$XMP LOOP ON T(I)
      DO 10, I = 1, N
         X(I) = 2 * X(I)
   10 CONTINUE
   99 END
