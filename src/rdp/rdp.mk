PUBLIC_HEADERS += src/rdp/rdp.h
