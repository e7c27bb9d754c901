! Private module variables, bound procedures and polymorphic variables whose routines are in another file.
! with: parts/materials.f90
program objects
    use materials
    use inspection
    implicit none
    type :: structure
        type(alloy), allocatable :: beams(:)
        class(material), allocatable :: base
        type(material), allocatable :: rivet
    end type
    type(structure) :: bridge
    class(material), allocatable :: coating
    integer :: results(4, 8), i

    call set_gain(3)
    allocate (bridge%beams, source=[(alloy(10 * i, i), i=1, 8)])
    allocate (bridge%base, source=material(5))
    allocate (bridge%rivet, source=material(1))
    allocate (coating, source=alloy(7, 40))
    !$acc enter data copyin(bridge, coating)
    !$acc enter data copyin(bridge%beams, bridge%base, bridge%rivet)
    !$acc parallel loop present(bridge, coating)
    do i = 1, 8
        call bridge%beams(i)%soften()
        results(:, i) = [amplified(bridge%rivet%stress(i)), purity(bridge%beams(i)), bridge%base%stress(i), coating%stress(i)]
    end do
    !$acc exit data copyout(bridge%beams) delete(bridge%base, bridge%rivet)
    if (any(results(1, :) /= [(3 * i + 100 + 100 * mod(i, 2), i=1, 8)])) error stop 'private module variables'
    if (any(results(2, :) /= [(100 - i, i=1, 8)])) error stop 'a type that a procedure imports'
    if (any(results(3:, :) /= reshape([(5 * i, 7 * i, i=1, 8)], [2, 8]))) error stop 'a non_overridable binding'
    if (any(bridge%beams%stiffness /= [(10 * i - 1, i=1, 8)])) error stop 'an extension as a class argument'

    select type (coating)
    type is (alloy)
        !$acc serial present(coating) copyout(i)
        i = coating%impurity
        !$acc end serial
    end select
    if (i /= 40) error stop 'the whole of a polymorphic variable'
end program
