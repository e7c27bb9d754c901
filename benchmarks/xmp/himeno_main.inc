! The body of both distributed Himeno programs. The checks also warm up.
real(real64) :: first, later, recounted, start
integer :: wrong_points, done
call read_arguments()
call set_up()
call sweep(first)
call inspect(recounted, wrong_points)
call sweep(later)
call inspect(later, wrong_points)
call synchronise()
start = wall_seconds()
do done = 1, timed_sweeps
    call sweep(later)
end do
call synchronise()
call report_himeno(wall_seconds() - start, first, recounted, wrong_points)
