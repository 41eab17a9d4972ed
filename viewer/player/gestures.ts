import type { PlayerElement } from './plugin.ts';
import type { Pointer } from './screen.ts';

/** In CSS pixels. A pointer that moves less has clicked. */
const DRAG_FROM = 5;
/** How far a wheel turns to double the zoom, in pixels, and the most that one of its events counts for. */
const WHEEL = { doubling: 150, most: 50, line: 16 };

/** Whether a turn of the wheel here could scroll anything. What lies around a frame cannot be seen. */
function mayScroll(event: Event): boolean {
  const scrolls = (box: EventTarget): boolean =>
    box instanceof Element &&
    box.scrollHeight > box.clientHeight + 1 &&
    (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY));
  return !document.fullscreenElement && (top !== window || event.composedPath().some(scrolls));
}

/** The wheel, a drag and a pinch on the board. One finger and the plain wheel are left to scroll the page. */
export class Gestures {
  /** True from a drag until the next press, so that its end does not count as a click. */
  hasDragged = false;
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(private readonly element: PlayerElement) {}

  readonly handleEvent = (event: WheelEvent | PointerEvent): void => {
    if (event instanceof WheelEvent) return this.turnWheel(event);
    if (event.type === 'pointerdown') {
      if (event.isPrimary) this.pointers.clear();
      this.hasDragged = false;
      this.pointers.set(event.pointerId, event);
    } else if (event.type === 'pointermove' && event.buttons === 1) this.move(event);
    else this.pointers.delete(event.pointerId);
  };

  private turnWheel(event: WheelEvent): void {
    // A pinch on a trackpad comes as the wheel with Ctrl.
    if (!event.deltaY || (!event.ctrlKey && !event.metaKey && mayScroll(event))) return;
    event.preventDefault();
    const pixels = Math.min(WHEEL.most, Math.abs(event.deltaY) * (event.deltaMode ? WHEEL.line : 1));
    const factor = 2 ** ((-Math.sign(event.deltaY) * pixels) / WHEEL.doubling);
    this.element.withCamera((camera) => camera.zoom(factor, event));
  }

  private move(now: PointerEvent): void {
    const { element } = this;
    const before = this.pointers.get(now.pointerId);
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    if (!before || !(other || (now.pointerType !== 'touch' && element.screen?.projection?.picture.camera)))
      return;
    const distance = (a: PointerEvent, b: PointerEvent): number =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.hasDragged && distance(before, now) < DRAG_FROM) return;
    this.hasDragged = true;
    this.pointers.set(now.pointerId, now);
    (now.target as Element).setPointerCapture(now.pointerId);
    element.withCamera((camera) => {
      if (!other) return camera.drag(before, now);
      const middle = ({ clientX, clientY }: PointerEvent): Pointer => ({
        clientX: (clientX + other.clientX) / 2,
        clientY: (clientY + other.clientY) / 2,
      });
      camera.zoom(distance(now, other) / distance(before, other), middle(before));
      camera.drag(middle(before), middle(now));
    });
  }
}
