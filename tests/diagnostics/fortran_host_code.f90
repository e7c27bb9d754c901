! What host code cannot be written for.
subroutine passes_component()
  implicit none
  type field
    real :: values(4)
  end type
  type(field) :: f
  !$acc host_data use_device(f%values) ! expect-error: 'f%values' in 'use_device' must be a variable
  call library(f%values)
  !$acc end host_data
end subroutine
