//! Worker processes, scheduling, time-outs and known results.
