/* What a candidate tells accc-tune, at no cost to its time. Lines go to the file that ACCC_TUNE_NOTES names:
 *
 *     real|simulated TARGET DEVICE    for the first device that it uses
 *     stopped                         if the modelled time passes ACCC_TUNE_MICROSECONDS, which ends the program */
#ifndef ACCC_RUNTIME_CORE_PROFILE_TUNING_H
#define ACCC_RUNTIME_CORE_PROFILE_TUNING_H

typedef struct Context Context;

void tuning_start(void);
/* Called before a device is opened, which may take long, and at each launch, since the host is never opened. */
void tuning_note_device(const Context *context);
void tuning_check_modelled_time(double seconds);

#endif
