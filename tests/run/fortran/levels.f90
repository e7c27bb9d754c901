! Gang, worker and vector loops with code between them, and private and firstprivate variables.
include 'parts/checks.inc'

program levels
    use checks
    implicit none
    integer, parameter :: ni = 37, nj = 5, nk = 4
    integer :: out(ni, nj, nk), calls(nj, nk), work(ni), offsets(0:1), plane, row, i, j, k, repeat

    calls = 0
    offsets = [0, 1000]
    !$acc parallel num_gangs(3) num_workers(2) vector_length(32) firstprivate(offsets) copyout(out)
    offsets(1) = offsets(1) * 2
    !$acc loop gang private(plane)
    do k = 1, nk
        plane = 100 * k
        !$acc loop worker private(work, row)
        do j = 1, nj
            calls(j, k) = calls(j, k) + 1
            row = plane + j
            !$acc loop vector
            do i = 1, ni
                work(i) = 0
                do repeat = 1, i
                    work(i) = work(i) + row
                end do
            end do
            !$acc loop vector
            do i = 1, ni
                out(i, j, k) = work(ni + 1 - i) + offsets(mod(i, 2))
            end do
        end do
    end do
    !$acc end parallel

    call check(all(calls == 1), 'code between the levels runs once')
    call check(offsets(1) == 1000, 'the original of a firstprivate array')
    do k = 1, nk
        do j = 1, nj
            call check(all(out(:, j, k) == [((ni + 1 - i) * (100 * k + j) + 2000 * mod(i, 2), i=1, ni)]), 'the nest')
        end do
    end do
end program
