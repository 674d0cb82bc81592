// Runs inside KWin 5.27 or 6, whose engine knows ES2016. It asks its ccdesk process for requests, and sends the answers
// with its next question. Both are JSON, so nothing from a window or a user is ever part of this text.
// CALLER, that process's name on the bus and this script's name in KWin, is declared on a line before this one.

const SILENCE_LIMIT_MS = 40000;
const isSix = workspace.windowList !== undefined;
const FLAGS = "active minimized hidden fullScreen modal keepAbove keepBelow shade onAllDesktops normalWindow dialog " +
  "specialWindow desktopWindow popupWindow tooltip dndIcon onScreenDisplay outline skipTaskbar";

function allWindows() {
  return Array.from(isSix ? workspace.windowList() : workspace.clientList()).filter((window) => !window.deleted);
}

function windowWith(id) {
  return allWindows().find((window) => String(window.internalId) === id) || null;
}

function boxOf(rect) {
  return { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
}

function currentDesktop() {
  return isSix ? workspace.currentDesktop.x11DesktopNumber : workspace.currentDesktop;
}

/** From Plasma 6.7 each screen has its own. */
function desktopShownAt(window) {
  const own = workspace.currentDesktopForScreen && window.output && workspace.currentDesktopForScreen(window.output);
  return own ? own.x11DesktopNumber : currentDesktop();
}

function desktopNames() {
  if (isSix) return Array.from(workspace.desktops).map((desktop) => desktop.name);
  return Array.from({ length: workspace.desktops }, (_, index) => workspace.desktopName(index + 1));
}

function desktopsOf(window) {
  if (isSix) return Array.from(window.desktops).map((desktop) => desktop.x11DesktopNumber);
  return window.desktop > 0 ? [window.desktop] : [];
}

let known = { boxes: "", monitors: [] };

function monitors() {
  if (isSix) {
    return Array.from(workspace.screens).map((screen) =>
      Object.assign({ name: screen.name, scale: screen.devicePixelRatio }, boxOf(screen.geometry))
    );
  }
  const boxAt = (_, index) => boxOf(workspace.clientArea(KWin.ScreenArea, index, currentDesktop()));
  const boxes = JSON.stringify(Array.from({ length: workspace.numScreens }, boxAt));
  if (boxes === known.boxes) return known.monitors;
  // Only this report has their names and scales.
  const report = workspace.supportInformation();
  const pattern = /Name: (.*)\nEnabled: 1\nGeometry: (-?\d+),(-?\d+),(\d+)x(\d+)\nScale: ([\d.]+)/g;
  known = { boxes, monitors: [] };
  for (let found; (found = pattern.exec(report));) {
    const [x, y, width, height, scale] = found.slice(2).map(Number);
    known.monitors.push({ name: found[1], x, y, width, height, scale });
  }
  return known.monitors;
}

function describe(window) {
  const isX11 = /X11Window|XwaylandWindow/.test(String(window));
  const activities = Array.from(window.activities);
  return {
    id: String(window.internalId),
    caption: window.caption,
    resourceClass: String(window.resourceClass),
    resourceName: String(window.resourceName),
    isX11,
    isLayer: /LayerShell|InputPanel|InternalWindow/.test(String(window)),
    x11Id: isX11 ? window.windowId : undefined,
    pid: window.pid,
    frame: boxOf(window.frameGeometry),
    buffer: boxOf(window.bufferGeometry),
    content: window.clientGeometry && boxOf(window.clientGeometry),
    maximizedBox: window.maximizable ? boxOf(workspace.clientArea(KWin.MaximizeArea, window)) : undefined,
    height: window.stackingOrder,
    desktops: desktopsOf(window),
    shownDesktop: desktopShownAt(window),
    isInActivity: activities.length === 0 || activities.indexOf(workspace.currentActivity) >= 0,
    owner: window.transientFor ? String(window.transientFor.internalId) : undefined,
    flags: FLAGS.split(" ").filter((flag) => window[flag] === true),
  };
}

const STEPS = {
  close: (window) => window.closeWindow(),
  minimized: (window, isOn) => window.minimized = isOn,
  fullscreen: (window, isOn) => window.fullScreen = isOn,
  shaded: (window, isOn) => window.shade = isOn,
  maximized: (window, isOn) => window.setMaximize(isOn, isOn),
  frame: (window, box) => window.frameGeometry = box,
  desktop: (window, number) => isSix ? window.desktops = [workspace.desktops[number - 1]] : window.desktop = number,
};

let isFollowing = false;

function changed() {
  callDBus(CALLER, "/", "org.ccdesk.KWin", "Changed");
}

function follow(object, signals, listener) {
  for (const name of signals.split(" ")) if (object[name]) object[name].connect(listener);
}

function followWindow(window) {
  follow(window, "frameGeometryChanged captionChanged minimizedChanged hiddenChanged stackingOrderChanged", changed);
  follow(window, isSix ? "desktopsChanged" : "desktopChanged", changed);
}

const REQUESTS = {
  scene: () => ({ monitors: monitors(), windows: allWindows().map(describe) }),
  monitors,
  cursor: () => ({ x: workspace.cursorPos.x, y: workspace.cursorPos.y }),
  isSix: () => isSix,
  activate(id) {
    workspace[isSix ? "activeWindow" : "activeClient"] = windowWith(id);
  },
  step(id, name, value) {
    const window = windowWith(id);
    if (window) STEPS[name](window, value);
  },
  desktops: () => ({
    current: currentDesktop(),
    names: desktopNames(),
    workArea: boxOf(workspace.clientArea(KWin.WorkArea, workspace.activeScreen, workspace.currentDesktop)),
  }),
  view(number) {
    workspace.currentDesktop = isSix ? workspace.desktops[number - 1] : number;
  },
  count(count) {
    if (!isSix) return void (workspace.desktops = count);
    for (let now = workspace.desktops.length; now < count; now++) workspace.createDesktop(now, "");
    for (let now = workspace.desktops.length; now > count; now--) workspace.removeDesktop(workspace.desktops[now - 1]);
  },
  watch() {
    if (isFollowing) return;
    isFollowing = true;
    const word = isSix ? "window" : "client";
    follow(workspace, `${word}Added ${word}Removed ${word}Activated currentDesktopChanged`, changed);
    follow(workspace, `${word}Added`, followWindow);
    allWindows().forEach(followWindow);
  },
};

function answer(request) {
  try {
    return { value: REQUESTS[request[0]].apply(null, request.slice(1)) };
  } catch (error) {
    return { error: String(error) };
  }
}

// A process that was killed cannot unload its script.
const silence = new QTimer();
silence.interval = SILENCE_LIMIT_MS;
silence.timeout.connect(() => callDBus("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting", "unloadScript", CALLER));

function next(answers) {
  silence.start();
  callDBus(CALLER, "/", "org.ccdesk.KWin", "Next", JSON.stringify(answers), (requests) => {
    next(JSON.parse(requests).map(answer));
  });
}

next([]);
