/* What the parts of plan_directives share. */
#ifndef ACCC_TRANSLATOR_ACC_PLAN_PLANNER_H
#define ACCC_TRANSLATOR_ACC_PLAN_PLANNER_H

#include "translator/acc/plan/plan.h"
#include "translator/acc/uses.h"

typedef struct Planner {
    const AccUnit *acc;
    StringList disabled;
    Arena *arena;
    Plan *plan;
    Map item_of_naming;
} Planner;

Item *add_item(Planner *planner, ItemAction action, Range range);
Item *add_implicit_item(Planner *planner, ItemAction action, Range range);

/* Adds what a region's variable needs beyond the items of its clauses. Returns the item that tells the runtime where
 * to find it, or NULL. */
const Item *plan_variable(Planner *planner, const Capture *capture);

/* Describes what a region reads and writes of the arrays that have no clause, once its arguments are planned. */
void plan_footprint(Planner *planner);

/* Makes a copy of each copyout clause whose data is certain to be read first. */
void plan_read_copyouts(Planner *planner);

/* Adds the items that let a region follow the member pointers of a variable. */
void plan_member_pointers(Planner *planner, const Use *use, NamingList visible);

/* Joins the flexible array members that visible clauses map to the struct that a region reaches them from. */
void plan_flexible_members(Planner *planner, NamingList visible);

/* Gives each struct of which a data or enter data directive maps some members one place on the device. */
void plan_whole_records(Planner *planner);

/* Tells on a region's implicit item for a struct, or for the one that a pointer points to, how much of it is used. */
void flag_record(const Planner *planner, Item *item, const Use *use, NamingList visible);

/* Whether the clause of a visible operand has certainly been carried out when the planned directive is. */
bool naming_is_certain(const Planner *planner, const Naming *naming);

#endif
