! Fortran's atomic forms, and work on queues.
! refused-by-mncore: no atomic operations
include 'parts/checks.inc'

program atomics_and_queues
    use checks
    implicit none
    integer, parameter :: n = 100
    integer :: places(n), next, most, bits, place, i
    real(dp) :: bins(0:3)
    logical :: odd

    next = 0
    most = 0
    bits = 0
    bins = 0
    odd = .false.
    places = 0
    !$acc data copy(next, most, bits, bins, odd, places)
    !$acc parallel loop private(place) async(1)
    do i = 1, n
        !$acc atomic capture
        next = next + 1
        place = next
        !$acc end atomic
        places(place) = places(place) + 1
        !$acc atomic
        most = max(i, 7, most)
        !$acc atomic update
        bits = ior(bits, 2**mod(i, 5))
        !$acc end atomic
        !$acc atomic
        bins(mod(i, 4)) = 0.5_dp + bins(mod(i, 4))
        !$acc atomic
        odd = odd .neqv. i <= 3
    end do
    !$acc serial wait(1) async(2)
    most = most + next
    !$acc end serial
    !$acc wait
    !$acc end data
    call check(all(places == 1), 'capture')
    call check(most == 2 * n .and. bits == 31 .and. all(near(12.5_dp, bins)) .and. odd, 'updates')
end program
