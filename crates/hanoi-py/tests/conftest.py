import os

# No test may reach another machine, and these packages report their use unless told not to.
os.environ.update(
    HF_HUB_OFFLINE="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    HF_DATASETS_DISABLE_PROGRESS_BARS="1",
    RAY_USAGE_STATS_ENABLED="0",
    # Despite its name, this keeps Ray on the loopback address on every system.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
)
