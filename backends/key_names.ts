// X keysyms by name. Wayland keyboards use the same numbers.

/** Names with consecutive keysyms, after the first one's number. `-` stands for a number that has no name here. */
const RUNS: [first: number, names: string][] = [
  [0x20, "space exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk plus"],
  [0x2c, "comma minus period slash"],
  [0x3a, "colon semicolon less equal greater question at"],
  [0x5b, "bracketleft backslash bracketright asciicircum underscore grave"],
  [0x7b, "braceleft bar braceright asciitilde"],
  [0xfe03, "ISO_Level3_Shift - - - - ISO_Next_Group - ISO_Prev_Group"],
  [0xfe20, "ISO_Left_Tab"],
  [0xfe50, "dead_grave dead_acute dead_circumflex dead_tilde dead_macron dead_breve dead_abovedot dead_diaeresis"],
  [0xfe58, "dead_abovering dead_doubleacute dead_caron dead_cedilla dead_ogonek"],
  [0xfed5, "Terminate_Server"],
  [0xff08, "BackSpace Tab Linefeed Clear - Return - - - - - Pause Scroll_Lock Sys_Req - - - - - Escape"],
  [0xff20, "Multi_key Kanji Muhenkan Henkan Romaji Hiragana Katakana Hiragana_Katakana - - Zenkaku_Hankaku"],
  [0xff31, "Hangul - - Hangul_Hanja"],
  [0xff50, "Home Left Up Right Down Page_Up Page_Down End Begin"],
  [0xff60, "Select Print Execute Insert - Undo Redo Menu Find Cancel Help Break"],
  [0xff7e, "Mode_switch Num_Lock KP_Space"],
  [0xff89, "KP_Tab - - - KP_Enter"],
  [0xff95, "KP_Home KP_Left KP_Up KP_Right KP_Down KP_Page_Up KP_Page_Down KP_End KP_Begin KP_Insert KP_Delete"],
  [0xffaa, `KP_Multiply KP_Add KP_Separator KP_Subtract KP_Decimal KP_Divide ${numbered("KP_", 0, 9)} - - - KP_Equal`],
  [0xffbe, numbered("F", 1, 35)],
  [0xffe1, "Shift_L Shift_R Control_L Control_R Caps_Lock Shift_Lock Meta_L Meta_R Alt_L Alt_R Super_L Super_R"],
  [0xffed, "Hyper_L Hyper_R"],
  [0xffff, "Delete"],
  [0x1008fe01, numbered("XF86Switch_VT_", 1, 12)],
  [0x1008fe20, "XF86Ungrab XF86ClearGrab"],
  [0x1008ff02, "XF86MonBrightnessUp XF86MonBrightnessDown"],
  [0x1008ff11, "XF86AudioLowerVolume XF86AudioMute XF86AudioRaiseVolume XF86AudioPlay XF86AudioStop XF86AudioPrev"],
  [0x1008ff17, "XF86AudioNext XF86HomePage XF86Mail - XF86Search - XF86Calculator"],
  [0x1008ff26, "XF86Back XF86Forward XF86Stop XF86Refresh"],
  [0x1008ff30, "XF86Favorites XF86AudioPause"],
  [0x1008ff57, "XF86Copy XF86Cut"],
  [0x1008ff6d, "XF86Paste"],
  [0x1008ff73, "XF86Reload"],
  [0x1008ffb2, "XF86AudioMicMute"],
];

function numbered(prefix: string, from: number, to: number): string {
  return Array.from({ length: to - from + 1 }, (_, index) => `${prefix}${from + index}`).join(" ");
}

export const KEYSYMS: ReadonlyMap<string, number> = new Map(
  RUNS.flatMap(([first, names]) => names.split(" ").map((name, index) => [name, first + index] as const))
    .filter(([name]) => name !== "-"),
);

/** What keycaps, browsers and other tools call a key. Letter case and underscores do not count. */
export const KEY_ALIASES: Readonly<Record<string, string>> = {
  Return: "Enter Ret",
  Escape: "Esc",
  BackSpace: "BkSp BS",
  Delete: "Del",
  Insert: "Ins",
  Page_Up: "PgUp Prior",
  Page_Down: "PgDn PgDown Next",
  Left: "ArrowLeft LeftArrow",
  Right: "ArrowRight RightArrow",
  Up: "ArrowUp UpArrow",
  Down: "ArrowDown DownArrow",
  space: "Spacebar",
  Print: "PrintScreen PrtSc PrtScr PrtScn",
  Sys_Req: "SysRq",
  Menu: "ContextMenu Apps",
  Caps_Lock: "Caps",
  Multi_key: "Compose",
  ISO_Left_Tab: "BackTab",
  minus: "Dash Hyphen",
  equal: "Equals",
  period: "Dot",
  grave: "Backtick Backquote",
  apostrophe: "Quote",
  asciitilde: "Tilde",
  asciicircum: "Caret",
  numbersign: "Hash",
  bar: "Pipe",
  KP_Add: "KP_Plus",
  KP_Subtract: "KP_Minus",
  KP_Page_Up: "KP_Prior",
  KP_Page_Down: "KP_Next",
  XF86AudioLowerVolume: "VolumeDown",
  XF86AudioRaiseVolume: "VolumeUp",
  XF86AudioMute: "Mute VolumeMute",
  XF86AudioPlay: "PlayPause",
  XF86Back: "BrowserBack",
  XF86Forward: "BrowserForward",
};
