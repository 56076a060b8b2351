herd_library(lab
    SOURCES chart.c csv.c export.c export_scenario.c export_tables.c inspector.c readable.c
            lesson_plan.c scenario.c scenario_run.c sweep.c sweep_axis.c sweep_trial.c
    USES herd_timeline)
