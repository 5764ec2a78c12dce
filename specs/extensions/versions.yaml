library: true
description: Tells which version of an extension the device has, since the rules of a provisional one change.
functions:
  version_of(name): max(if(each.name == name, each.version, 0) for each in device.extensions_with_version)
  since(name, major, minor, patch): version_of(name) >= (major << 22 | minor << 12 | patch)
