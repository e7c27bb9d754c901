! The Himeno benchmark on a grid that no rank holds whole. Every starting value is a function of its place, so a rank
! can work out what any point must become without asking another. This is all of the benchmark but the arrays.
module distributed_poisson
    use harness
    implicit none
    real(real32), parameter :: omega = 0.8
    ! The fields, of which the weights a, b and c have 4, 3 and 3.
    integer, parameter :: field_a = 0, field_b = 4, field_c = 7, field_source = 11, field_inside = 12, field_p = 13
    ! After two sweeps the edges of a rank's part depend on what the others have computed.
    integer, parameter :: checked_sweeps = 2
    integer :: ni, nj, nk, timed_sweeps
contains
    subroutine read_arguments()
        character(2), parameter :: sizes(4) = ['XS', 'S ', 'M ', 'L ']
        integer :: chosen
        chosen = findloc(sizes == word_argument(1, 'XS'), .true., dim=1)
        if (chosen == 0) then
            write (error_unit, '(a)') 'the size must be XS, S, M or L'
            stop 1
        end if
        nk = 16 * 2**chosen
        nj = nk
        ni = 2 * nk
        timed_sweeps = count_argument(2, 'sweeps', 1, 2)
    end subroutine

    ! Rough enough to show a wrong subscript, with weights that keep the sweeps bounded.
    elemental real(real32) function starting(field, i, j, k)
        integer, intent(in) :: field, i, j, k
        starting = 0.5 + iand(37 * i + 101 * j + 59 * k + 17 * field, 255) / 512.0
        if (field == field_a + 4) starting = starting / 6
        if (field > field_b .and. field <= field_c) starting = starting / 16
    end function

    pure recursive real(real64) function pressure_after(sweeps, at) result(pressure)
        integer, intent(in) :: sweeps, at(3)
        integer, parameter :: axes(3, 3) = reshape([1, 0, 0, 0, 1, 0, 0, 0, 1], [3, 3])
        real(real64) :: weights(field_p), around
        integer :: axis, field, u(3), v(3)
        pressure = starting(field_p, at(1), at(2), at(3))
        if (sweeps == 0 .or. any(at == 1 .or. at == [ni, nj, nk])) return
        weights = starting([(field, field=1, field_p)], at(1), at(2), at(3))
        around = weights(field_source)
        do axis = 1, 3
            u = axes(:, axis)
            v = axes(:, mod(axis, 3) + 1)
            around = around + weights(field_a + axis) * pressure_after(sweeps - 1, at + u) &
                   + weights(field_c + axis) * pressure_after(sweeps - 1, at - u) &
                   + weights(field_b + axis) &
                   * (pressure_after(sweeps - 1, at + u + v) - pressure_after(sweeps - 1, at + u - v) &
                      - pressure_after(sweeps - 1, at - u + v) + pressure_after(sweeps - 1, at - u - v))
        end do
        pressure = pressure_after(sweeps - 1, at)
        pressure = pressure + omega * (around * weights(field_a + 4) - pressure) * weights(field_inside)
    end function

    ! Checks a diagonal of each plane, after checked_sweeps.
    pure logical function is_wrong(pressure, i, j, k)
        real(real32), intent(in) :: pressure
        integer, intent(in) :: i, j, k
        is_wrong = .false.
        if (i == 2 * j - mod(k, 2)) is_wrong = .not. abs(pressure - pressure_after(checked_sweeps, [i, j, k])) <= 1e-5
    end function

    ! What the first sweep has added to the residual at a point that it left at `pressure`.
    pure real(real64) function first_residual(pressure, i, j, k)
        real(real32), intent(in) :: pressure
        integer, intent(in) :: i, j, k
        first_residual = (real(pressure - starting(field_p, i, j, k), real64) / omega)**2
    end function

    integer function peak_kilobytes() result(kilobytes)
        character(80) :: line
        integer :: file
        open (newunit=file, file='/proc/self/status', action='read')
        do
            read (file, '(a)') line
            if (line(:6) == 'VmHWM:') exit
        end do
        close (file)
        read (line(8:), *) kilobytes
    end function

    subroutine report_himeno(seconds, residual, recounted_residual, wrong_points)
        real(real64), intent(in) :: seconds, residual, recounted_residual
        integer, intent(in) :: wrong_points
        integer, parameter :: operations_per_point = 34
        real(real64) :: points
        points = real(ni - 2, real64) * (nj - 2) * (nk - 2)
        print '(a, i0, a)', 'memory: ', peak_kilobytes(), ' kB'
        call report(1e-9_real64 * operations_per_point * points * timed_sweeps / seconds, 'GFLOP/s', &
                    wrong_points == 0 .and. abs(residual - recounted_residual) <= 1e-4_real64 * recounted_residual)
    end subroutine
end module
