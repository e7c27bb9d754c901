/* What a candidate tells accc-tune, at no cost to its time. Lines go to the file that ACCC_TUNE_NOTES names:
 *
 *     real|simulated TARGET DEVICE    at the first launch
 *     stopped                         if the modelled time passes ACCC_TUNE_MICROSECONDS, which ends the program */
#ifndef ACCC_RUNTIME_CORE_TUNING_H
#define ACCC_RUNTIME_CORE_TUNING_H

typedef struct Context Context;

void tuning_start(void);
void tuning_note_launch(const Context *context);
void tuning_check_modelled_time(double seconds);

#endif
