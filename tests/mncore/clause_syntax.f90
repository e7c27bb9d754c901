! What the front end finds in MN-Core's clauses.
subroutine unclosed(a)
    real(8) :: a(8, 8)
    !$acc enter data copyin(a) l2(a[4) ! expect-error: expected ']' before ')'
    !$acc enter data copyin(a) l2(a(4, 4) ! expect-error: expected ';' or ')'
end subroutine

subroutine reflects_a_scalar(line, x)
    real(8) :: line(64), x
    !$acc parallel loop reflect(x) ! expect-error: 'x' in 'reflect' is not an array
    do i = 1, 64
        line(i) = x
    end do
end subroutine
