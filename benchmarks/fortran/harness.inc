! What every Fortran benchmark needs: a clock, arguments and the result line. Included, so that each is one file to
! compile.
module harness
    use, intrinsic :: iso_fortran_env, only: error_unit, int64, real32, real64
    implicit none
contains
    real(real64) function wall_seconds()
        integer(int64) :: ticks, rate
        call system_clock(ticks, rate)
        wall_seconds = real(ticks, real64) / real(rate, real64)
    end function

    function word_argument(position, absent) result(word)
        integer, intent(in) :: position
        character(*), intent(in) :: absent
        character(32) :: word
        word = absent
        if (position <= command_argument_count()) call get_command_argument(position, word)
    end function

    integer function count_argument(position, meaning, least, absent) result(count)
        integer, intent(in) :: position, least, absent
        character(*), intent(in) :: meaning
        character(32) :: word
        integer :: status
        count = absent
        if (position > command_argument_count()) return
        word = word_argument(position, '')
        read (word, '(i32)', iostat=status) count
        if (status == 0 .and. count >= least) return
        write (error_unit, '(3a, i0, 3a)') 'the number of ', meaning, ' must be at least ', least, &
            ", not '", trim(word), "'"
        stop 1
    end function

    ! Prints the line that compare.py reads, and stops with status 1 if the result is wrong.
    subroutine report(figure, unit, verified)
        real(real64), intent(in) :: figure
        character(*), intent(in) :: unit
        logical, intent(in) :: verified
        print '(a, g0.6, 4a)', 'result: ', figure, ' ', unit, ', ', trim(merge('verified', 'WRONG   ', verified))
        if (.not. verified) stop 1
    end subroutine
end module
