// A control that removes itself would send the keyboard back to the top of the page.

/** Gives the focus to the nearest part of the page around that control which is still there. */
export function catchLostFocus(): void {
  let around: HTMLElement[] = [];
  addEventListener("focusin", (event) => around = event.composedPath().filter((each) => each instanceof HTMLElement));
  new MutationObserver(() => {
    if (document.activeElement !== document.body || around[0]?.isConnected !== false) return;
    const heir = around.find(({ isConnected }) => isConnected);
    if (!heir || heir === document.body) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
