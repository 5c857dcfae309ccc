package packaged

import (
	"os"

	"golang.org/x/sys/windows"
)

// stream is one of the three standard streams.
type stream struct {
	file *os.File
	id   uint32
	// console is the name by which the console is opened for it.
	console string
}

// replaced keeps the streams' old files from the collector. It would close their handles, which
// two streams may share, or which may be mere numbers from the parent and so some other file's.
var replaced []os.File

func standardError() stream { return stream{os.Stderr, windows.STD_ERROR_HANDLE, "CONOUT$"} }

// hasTerminal joins the console of the program that started this one, and reports whether there is one.
// Windows gives a windowed program no console, and only the streams that were redirected. Each of
// the others is opened on the console, or else on the null device, so that printing is never an error.
func hasTerminal() bool {
	streams := []stream{
		{os.Stdin, windows.STD_INPUT_HANDLE, "CONIN$"}, {os.Stdout, windows.STD_OUTPUT_HANDLE, "CONOUT$"}, standardError(),
	}
	// Joining a console may replace handles, so they are looked at first.
	redirected := make([]bool, len(streams))
	for i, s := range streams {
		redirected[i] = s.isRedirected()
	}
	attached := attachToParentConsole()
	for i, s := range streams {
		// A stream that cannot be mended stays as useless as it was.
		switch {
		case redirected[i]:
			_ = windows.SetStdHandle(s.id, windows.Handle(s.file.Fd()))
		case attached:
			_ = s.open(s.console)
		default:
			_ = s.open(os.DevNull)
		}
	}
	return attached || anyStreamIsTerminal()
}

func attachToParentConsole() bool {
	const parentProcess = ^uint32(0)
	attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(uintptr(parentProcess))
	return attached != 0
}

// isRedirected reports whether the stream is a file, a pipe or a device such as NUL. Until
// a console has been joined, a handle of the parent's console is of no known type.
func (s stream) isRedirected() bool {
	kind, _ := windows.GetFileType(windows.Handle(s.file.Fd()))
	return kind != windows.FILE_TYPE_UNKNOWN
}

func (s stream) open(device string) error {
	opened, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return s.replace(opened)
}

// replace makes the stream another file. It changes the [os.File] in place, as packages such as log hold the pointer.
func (s stream) replace(with *os.File) error {
	if err := windows.SetStdHandle(s.id, windows.Handle(with.Fd())); err != nil {
		return err
	}
	replaced = append(replaced, *s.file)
	*s.file = *with
	return nil
}
