#define NMAX 12
      PROGRAM OLD
      IMPLICIT INTEGER (A-Z)
      COMMON /STATE/ FIRST_FIELD(NMAX,NMAX), SECOND_FIELD(NMAX,NMAX)
      DIMENSION COLUMN_TOTALS(NMAX), COLUMN_WEIGHTS(NMAX)
      DO 10 J = 1, NMAX
         COLUMN_WEIGHTS(J) = J
!$acc kernels loop
         DO 10 I = 1, NMAX ! choose: kernels
            SECOND_FIELD(I,J) = 0
   10 FIRST_FIELD(I,J) = I + 2 * J                                      OLD00100
!$acc data create(column_totals) copyin(column_weights)
!$acc& copy(second_field, first_field)
      DO 40 STEP = 1, 4 ! choose: data
         CALL ADVANC(COLUMN_WEIGHTS)
         CALL TOTALS(SECOND_FIELD, NMAX, NMAX - 1, COLUMN_TOTALS)
         IF (STEP .EQ. 2) GO TO 40
!$acc update self(column_totals)
         WRITE (6, 900) COLUMN_TOTALS
         IF (STEP .EQ. 3) GO TO 45
   40 CONTINUE
   45 CONTINUE
!$acc end data
      WRITE (6, 900) FIRST_FIELD(2,3), SECOND_FIELD(NMAX,NMAX)
  900 FORMAT (12I6)
      END

      SUBROUTINE ADVANC(W)
      IMPLICIT INTEGER (A-Z)
      COMMON /STATE/ FIRST_FIELD(NMAX,NMAX), SECOND_FIELD(NMAX,NMAX)
      DIMENSION W(NMAX)
!$acc kernels loop tile(32, 4)
	DO 20 J = 1, NMAX ! choose: kernels; tile(32, 4)
	DO 20 I = 1, NMAX
	SECOND_FIELD(I,J) = MIX(FIRST_FIELD(I,J),
     &     FIRST_FIELD(J,I)) + W(J)
20	CONTINUE
!$acc kernels
      DO 30 J = 1, NMAX ! choose: kernels
      DO 30 I = 1, NMAX
   30 FIRST_FIELD(I,J) = SECOND_FIELD(I,J)
!$acc end kernels
      END

      SUBROUTINE TOTALS(A, LDA, N, T)
      INTEGER A(LDA,*), T(*)
!$acc kernels copyin(a(:,:n+1)) copy(t(:n+1))
      DO 60 J = 1, N + 1 ! choose: kernels
         T(J) = 0
         DO 50 I = 1, N
   50    T(J) = T(J) + A(I,J)
   60 CONTINUE
!$acc end kernels
      END

      FUNCTION MIX(I, J)
!$acc routine seq
      MIX = MOD(3 * I + J, 100)
      END
