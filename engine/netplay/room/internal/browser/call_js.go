package browser

import "syscall/js"

// try runs f, and returns what JavaScript throws in it as an error.
func try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = thrown
		case *js.ValueError: // The browser lacks what was called.
			err = thrown
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

// await calls a method that returns a promise, and waits for its result. Do not call it from an event's handler.
func await(object js.Value, method string, args ...any) (result js.Value, err error) {
	var promise js.Value
	if err := try(func() { promise = object.Call(method, args...) }); err != nil {
		return js.Undefined(), err
	}
	settled := make(chan struct{})
	fulfilled := js.FuncOf(func(_ js.Value, values []js.Value) any {
		result = values[0]
		close(settled)
		return nil
	})
	defer fulfilled.Release()
	rejected := js.FuncOf(func(_ js.Value, values []js.Value) any {
		err = js.Error{Value: values[0]}
		close(settled)
		return nil
	})
	defer rejected.Release()
	promise.Call("then", fulfilled, rejected)
	<-settled
	return result, err
}

// listeners are the handlers of events that an object has set, to be removed together.
type listeners []func()

// add calls handle for each event of a type. It runs on the browser's thread, and must not wait for another event.
func (l *listeners) add(target js.Value, eventType string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", eventType, listener)
	*l = append(*l, func() {
		target.Call("removeEventListener", eventType, listener)
		listener.Release()
	})
}

func (l *listeners) removeAll() {
	for _, remove := range *l {
		remove()
	}
	*l = nil
}

// send hands a copy of a message to a WebSocket or a data channel.
func send(target js.Value, message []byte) error {
	array := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(array, message)
	return try(func() { target.Call("send", array) })
}

// binaryMessage returns the bytes of a message event. It reports false for text, and for more than limit bytes.
func binaryMessage(event js.Value, limit int) ([]byte, bool) {
	data := event.Get("data")
	if !data.InstanceOf(js.Global().Get("ArrayBuffer")) {
		return nil, false
	}
	size := data.Get("byteLength").Int()
	if size > limit {
		return nil, false
	}
	message := make([]byte, size)
	js.CopyBytesToGo(message, js.Global().Get("Uint8Array").New(data))
	return message, true
}
