Name:           ringbuf
Version:        1.2
Release:        1
Summary:        Byte queue of fixed size
License:        MIT
BuildRequires:  gcc, make

%description
A static library with a ring buffer that never allocates memory.

%build
make CFLAGS="-O2 -Wall"

%install
make install DESTDIR=%{buildroot} PREFIX=%{_prefix}

%files
%defattr(-,root,root)
%{_includedir}/ringbuf.h
%{_libdir}/libringbuf.a
