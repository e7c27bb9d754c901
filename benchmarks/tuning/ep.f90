! The problem of NPB's EP: Gaussian pairs by the polar method, counted by square annuli. Each batch jumps ahead in one
! congruential sequence. Classes S, W and A have 2^24, 2^25 and 2^28 pairs.
!     ep [LOG2_OF_PAIRS]
include 'arguments.inc'

module congruential
    implicit none
    integer(8), parameter :: multiplier = 5_8**13, first_seed = 271828183, half = 2_8**23
contains
    ! Modulo 2^46, in halves, so that nothing overflows.
    integer(8) function times(a, b)
        integer(8), intent(in) :: a, b
        times = mod(mod(a / half * mod(b, half) + mod(a, half) * (b / half), half) * half &
                    + mod(a, half) * mod(b, half), half * half)
    end function

    integer(8) function seed_after(draws)
        integer(8), intent(in) :: draws
        integer(8) :: power, left
        seed_after = first_seed
        power = multiplier
        left = draws
        do while (left > 0)
            if (mod(left, 2_8) == 1) seed_after = times(seed_after, power)
            power = times(power, power)
            left = left / 2
        end do
    end function
end module

program ep
    use arguments
    use congruential
    implicit none
    integer, parameter :: batch_size = 1024
    real(8) :: counts(0:9), sum_x, sum_y, x, y, radius, scale
    integer(8) :: seed
    integer :: batches, batch, i, ring

    batches = 2**max(argument(1, 14) - 10, 0)
    do ring = 0, 9
        counts(ring) = 0
    end do
    sum_x = 0
    sum_y = 0
    do batch = 0, batches - 1
        seed = seed_after(2_8 * batch_size * batch)
        do i = 1, batch_size
            seed = times(seed, multiplier)
            x = 2 * (seed * 0.5d0**46) - 1
            seed = times(seed, multiplier)
            y = 2 * (seed * 0.5d0**46) - 1
            radius = x * x + y * y
            if (radius <= 1) then
                scale = sqrt(-2 * log(radius) / radius)
                ring = int(max(abs(x), abs(y)) * scale)
                counts(ring) = counts(ring) + 1
                sum_x = sum_x + x * scale
                sum_y = sum_y + y * scale
            end if
        end do
    end do

    print '(a, 2es16.7)', 'sums ', sum_x, sum_y
    do ring = 0, 9
        print '(i2, f14.0)', ring, counts(ring)
    end do
end program
