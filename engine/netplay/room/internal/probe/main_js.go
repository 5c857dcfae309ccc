// Probe is a game for tests in a browser. It joins the room that its page was opened
// with, or makes one. Each frame it sends back what it has received, and logs the rest.
package main

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

func main() {
	link, err := enter()
	if err != nil {
		fmt.Println("failed:", err)
		return
	}
	js.Global().Set("invitation", link.Invitation())
	js.Global().Set("routeTo", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		return link.Route(netplay.PeerID(arguments[0].Int())).String()
	}))

	frames := make(chan struct{}, 1)
	onFrame := js.FuncOf(func(js.Value, []js.Value) any {
		frames <- struct{}{}
		return nil
	})
	for {
		js.Global().Call("requestAnimationFrame", onFrame)
		<-frames
		for event, ok := link.Receive(); ok; event, ok = link.Receive() {
			answer(link, event)
		}
	}
}

func enter() (*room.Link, error) {
	if _, invitation := room.Page(); invitation != "" {
		return room.Join(context.Background(), invitation)
	}
	return room.Host(context.Background(), "")
}

func answer(link *room.Link, event netplay.Event) {
	switch event.Kind {
	case netplay.Datagram:
		link.SendDatagram(event.Peer, event.Data)
	case netplay.Message:
		link.Send(event.Peer, event.Data)
	case netplay.Connected:
		fmt.Println("connected as", event.Peer)
	case netplay.Disconnected:
		fmt.Println("disconnected:", event.Err)
	case netplay.Closed:
		fmt.Println("closed:", event.Err)
	}
}
