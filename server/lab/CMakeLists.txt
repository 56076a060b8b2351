herd_library(lab
    SOURCES lesson_plan.c scenario.c scenario_run.c sweep.c sweep_axis.c sweep_trial.c
    USES herd_timeline)
