program ported
    implicit none
    integer :: a(40, 40), i, j
    !$ACC PARALLEL LOOP COLLAPSE(2) & ! both loops
    !$ACC& VECTOR_LENGTH(8) COPYOUT(a)
    do j = 1, 40
        do i = 1, 40
            a(i, j) = i * j
        end do
    end do
    !$ACC END PARALLEL LOOP
    print *, sum(a)
end program
