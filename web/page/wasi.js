// The system calls that Lua's C library imports. Brains reach none of them, so each fails.

const BAD_DESCRIPTOR = 8;

/** @returns {number} */
const returnBadDescriptor = () => BAD_DESCRIPTOR;

export {
  returnBadDescriptor as environ_get,
  returnBadDescriptor as environ_sizes_get,
  returnBadDescriptor as path_remove_directory,
  returnBadDescriptor as path_rename,
  returnBadDescriptor as path_unlink_file,
  returnBadDescriptor as clock_time_get,
  returnBadDescriptor as fd_close,
  returnBadDescriptor as fd_fdstat_get,
  returnBadDescriptor as fd_fdstat_set_flags,
  returnBadDescriptor as fd_prestat_dir_name,
  returnBadDescriptor as fd_prestat_get,
  returnBadDescriptor as fd_read,
  returnBadDescriptor as fd_renumber,
  returnBadDescriptor as fd_seek,
  returnBadDescriptor as fd_write,
  returnBadDescriptor as path_open,
  returnBadDescriptor as proc_exit,
};
