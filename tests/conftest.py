import os

# As the commands do. The networks are small, and on a busy machine more threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
