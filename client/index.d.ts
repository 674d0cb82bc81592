// Made by scripts/generate, from scripts/client/runtime.ts and the commands' definitions.
/// <reference lib="esnext.disposable" />
export interface DesktopOptions {
    /** A private screen that is running. */
    screen?: string;
    /** Call as this agent: every guard holds, and actions report changes. */
    agent?: string;
    /** For each call: seconds, or a duration such as "500ms". */
    timeout?: number | string;
    read_only?: boolean;
    /** By default, the one of this package. */
    executable?: string;
}
export interface ScreenOptions extends Omit<DesktopOptions, "screen"> {
    /** Such as "1280x800". */
    size?: string;
    server?: "xvfb" | "xvnc" | "wayland";
    gl?: boolean;
    wm?: string;
    workspaces?: number;
}
export interface DeskEvent {
    time: string;
    kind: "window" | "focus" | "value" | "state" | "text" | "notification" | "missed";
    window: {
        id: string;
        title: string;
        class: string;
        pid: number | null;
    } | null;
    element: {
        ref: string;
        role: string;
        name: string;
        value: string | null;
        states: string[];
    } | null;
    change?: string;
    was?: string | string[] | null;
    text?: string;
    count?: number;
}
export interface DeskEvents extends AsyncIterable<DeskEvent> {
    /** All that happens from then on is told. */
    ready: Promise<void>;
    close(): Promise<void>;
}
export declare class CcdeskError extends Error {
    /** ccdesk's exit code. `name` is its word for it, such as "not_found". */
    readonly code: number;
    readonly hint: string;
    readonly details: Record<string, unknown>;
    constructor(error: {
        code: number;
        name: string;
        message: string;
        hint?: string;
    }, details?: Record<string, unknown>);
}
declare class Line {
    #private;
    [Symbol.asyncDispose]: () => Promise<void>;
    /** The private screen that it works on, or undefined for the one of its environment. */
    screen: string | undefined;
    constructor(options: DesktopOptions | ScreenOptions, words?: string[]);
    /** Any command, by its name. Calls run in the order in which they are made. */
    call<Result = Record<string, unknown>>(command: string, args?: object): Promise<Result>;
    /** What happens on the screen, or in one window, from a child of its own. */
    events({ window }?: {
        window?: string;
    }): DeskEvents;
    /** After the calls that have been made. A private screen of its own ends with it. */
    close(): Promise<void>;
    [Symbol.asyncDispose](): Promise<void>;
}
export interface Remarks {
    outcome?: "confirmed" | "sent";
    notes?: string[];
    yielded_ms?: number;
    /** For an agent, or with `changes`. */
    changes?: Record<string, unknown>;
}
export interface TreeArgs {
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** An element: a ref (e12), a name, or role:name */
    element?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Only elements with this role, or this in their name or value, in view or not */
    query?: string;
    /** Only the web document */
    page?: boolean;
    /** Also what is scrolled out of view */
    all?: boolean;
    /** The most elements to list */
    max_nodes?: number;
    /** Leave out this many first, to go on after a cut */
    skip?: number;
    /** Over MCP, attach a picture of a window that has no tree */
    shot_fallback?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type TreeResult = Remarks & ({
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "elements": Array<{
        "description"?: string;
        "placeholder"?: string;
        "min"?: number;
        "max"?: number;
        "step"?: number;
        "depth": number;
        "parent": null | string;
        "holds"?: string;
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    }>;
    "truncated": boolean;
    "omitted": Array<string>;
    "unpublished": Array<{
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    }>;
    "absent"?: {
        "reason": string;
        "fix": string;
        "starting"?: true;
        "final"?: true;
    };
});
export interface ClickElementArgs {
    /** An element: a ref (e12), a name, or role:name */
    ref: string;
    /** The mouse button */
    button?: "left" | "middle" | "right" | "back" | "forward";
    /** 2 for a double click */
    count?: number;
    /** Modifiers to hold meanwhile, such as ctrl+shift */
    hold?: string | string[];
    /** Run this action of the element's own, or expand or collapse a row */
    action?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ClickElementResult = Remarks & ({
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "action";
    "activated": true;
    "action": string;
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
} | {
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "click";
    "clicked": {
        "x": number;
        "y": number;
    };
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
} | {
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "key";
    "activated": true;
    "key": string;
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
});
export interface SetValueArgs {
    /** An element: a ref (e12), a name, or role:name */
    ref: string;
    /** The value; - reads it from stdin, less one trailing newline */
    text?: string;
    /** Press Enter afterwards */
    submit?: boolean;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** The environment variable that holds the text, which is a secret */
    secret_env?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type SetValueResult = Remarks & ({
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
    "cells"?: number;
    "chosen"?: Array<string>;
    "verified": boolean;
    "typed": boolean;
});
export interface SelectArgs {
    /** The phrase, which may go over several lines */
    text: string;
    /** An element: a ref (e12), a name, or role:name */
    element?: string;
    /** Which of several places of the phrase, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Read the pixels, even where there is a tree */
    ocr?: boolean;
    /** The languages for OCR, such as eng+tur; by default the config's */
    lang?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type SelectResult = Remarks & ({
    "selected": null | string;
    "element"?: {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
});
export interface ChooseFileArgs {
    /** The file or folder, or several files of one folder */
    path: string | string[];
    /** A question that follows is no failure. It is still left open */
    may_ask?: boolean;
    /** The dialog, or the window that it belongs to; by default the active one */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ChooseFileResult = Remarks & ({
    "chosen": Array<string>;
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "next"?: {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
});
export interface FocusArgs {
    /** An element: a ref (e12), a name, or role:name */
    ref: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FocusResult = Remarks & ({
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
});
export interface MenuArgs {
    /** The window */
    window: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** The menu, any submenus, and the item */
    items: string | string[];
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type MenuResult = Remarks & ({
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "menu_open"?: boolean;
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "action";
    "activated": true;
    "action": string;
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
} | {
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "menu_open"?: boolean;
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "click";
    "clicked": {
        "x": number;
        "y": number;
    };
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
} | {
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "menu_open"?: boolean;
    "outcome"?: "confirmed";
    "since"?: "disabled" | "moved" | "renamed";
    "route": "key";
    "activated": true;
    "key": string;
    "element": {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
});
export interface TableArgs {
    /** An element: a ref (e12), a name, or role:name */
    ref?: string;
    /** The cells to read; the first 50 rows by default */
    range?: string;
    /** Print CSV, with the column titles first when no range is given */
    csv?: boolean;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type TableResult = Remarks & ({
    "window": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "range": null | string;
    "size": {
        "rows": number;
        "columns": number;
    };
    "headers": Array<string>;
    "rows": Array<Array<string>>;
    "refs": Array<Array<null | string | undefined>>;
    "truncated": boolean;
});
export interface ReadArgs {
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** An element: a ref (e12), a name, or role:name */
    element?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Only the lines that contain this, waiting for one */
    query?: string;
    /** Scroll the view to its end, or to the query, and join what it shows */
    scroll?: boolean;
    /** The line that the page starts at */
    from?: number;
    /** Only this many lines from the end; a terminal is scrolled back for them */
    last?: number;
    /** The size of a page: 8,000 for an agent, 1,000,000 for a script */
    max_bytes?: number;
    /** Print the text alone, without refs and quotes */
    plain?: boolean;
    /** Read the pixels, even where there is a tree */
    ocr?: boolean;
    /** The languages for OCR, such as eng+tur; by default the config's */
    lang?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ReadResult = Remarks & ({
    "source": "ocr" | "tree" | "tree+ocr";
    "windows": Array<{
        "window": null | {
            "id": string;
            "title": string;
            "class": string;
            "pid": null | number;
        };
        "source": "ocr" | "tree" | "tree+ocr";
    }>;
    "lines": Array<{
        "ref": null | string;
        "text": string;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "window": null | string;
        "role"?: string;
        "name"?: string;
        "inline"?: true;
    }>;
    "total_lines": number;
    "next": null | number;
    "truncated": boolean;
});
export interface ClickTextArgs {
    /** The words to click */
    text: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Take only a whole label, never a part of one */
    whole?: boolean;
    /** The mouse button */
    button?: "left" | "middle" | "right" | "back" | "forward";
    /** 2 for a double click, 3 for a triple */
    count?: number;
    /** Modifiers to hold meanwhile, such as ctrl+shift */
    hold?: string | string[];
    /** Read the pixels, even where there is a tree */
    ocr?: boolean;
    /** The languages for OCR, such as eng+tur; by default the config's */
    lang?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ClickTextResult = Remarks & ({
    "since"?: "disabled" | "moved" | "renamed";
    "source": "ocr" | "tree";
    "text": string;
    "clicked": {
        "x": number;
        "y": number;
    };
    "box": {
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
});
export interface FindArgs {
    /** Words to find */
    text?: string;
    /** A saved icon's name, or a PNG file */
    icon?: string;
    /** The least score of an icon: 0.95 by default, 1 for exact */
    threshold?: number;
    /** A colour */
    color?: string;
    /** How far red, green and blue may each be off */
    tolerance?: number;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** The most matches to list */
    limit?: number;
    /** Read the pixels, even where there is a tree */
    ocr?: boolean;
    /** The languages for OCR, such as eng+tur; by default the config's */
    lang?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FindResult = Remarks & ({
    "matches": Array<{
        "ref": string;
        "box": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "score": number;
    } | {
        "ref": string;
        "box": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "score": number;
        "text": string;
        "source": "ocr" | "tree";
        "role"?: string;
        "window": null | {
            "id": string;
            "title": string;
            "class": string;
            "pid": null | number;
        };
        "doubt"?: string;
    }>;
    "total": number;
});
export interface ExpectArgs {
    /** Words that must be on the screen, or in the window or element */
    text?: string;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** An element: a ref (e12), a name, or role:name */
    element?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** The element's exact value */
    value?: string;
    /** A regular expression, in any letter case, for the element's value or the text */
    matches?: string;
    /** How many such elements, texts or windows there must be */
    count?: number;
    /** A PNG that the window or the element must look like, but for its caret */
    picture?: string;
    /** The share of its pixels that may differ, in percent */
    tolerance?: number;
    /** Write the picture, where it is missing or differs */
    update?: boolean;
    /** Where a failure leaves NAME.actual.png and NAME.diff.png; by default beside it */
    differences?: string;
    /** A state of the element, such as checked, enabled or not-focused */
    state?: string | string[];
    /** Wait until it is no longer there */
    gone?: boolean;
    /** Count only what a terminal has shown after the line that was last typed into it */
    new?: boolean;
    /** Read the pixels, even where there is a tree */
    ocr?: boolean;
    /** The languages for OCR, such as eng+tur; by default the config's */
    lang?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ExpectResult = Remarks & ({
    "met": string;
    "source"?: "ocr" | "tree";
    "box": null | undefined | {
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    };
    "updated"?: string;
    "waited_ms": number;
});
export interface ScreenshotArgs {
    /** The PNG file, or - for stdout; by default a new file in the cache folder */
    path?: string;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** A monitor's name, or its number from 1 */
    monitor?: string;
    /** A workspace; a hidden one only on a private screen */
    workspace?: number;
    /** Only this part, in pixels or percentages */
    region?: string;
    /** Count the region from the window: the active one by default */
    relative?: boolean;
    /** The picture whose pixels the region is in, or "screen" */
    shot?: string;
    /** Shrink it, or magnify small text */
    scale?: number;
    /** Number what can be acted on, and list the numbers as refs */
    marks?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenshotResult = Remarks & ({
    "marks"?: Array<{
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    }>;
    "window"?: {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "covered_by"?: Array<{
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    }>;
    "path": null | string;
    "width": number;
    "height": number;
    "origin": {
        "x": number;
        "y": number;
    };
    "scale": number;
    "shot": string;
    "approx_tokens": number;
    "caption": string;
});
export interface WaitArgs {
    /** How long */
    seconds: number | string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WaitResult = Remarks & ({
    "waited_ms": number;
});
export interface WaitChangeArgs {
    /** Only this part, in pixels or percentages */
    region?: string;
    /** Count the region from the window: the active one by default */
    relative?: boolean;
    /** The picture whose pixels the region is in, or "screen" */
    shot?: string;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** How long it must be still after the change */
    settle_ms?: number;
    /** Ignore changed spots of fewer square pixels */
    min_area?: number;
    /** Ignore what has changed already */
    from_now?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WaitChangeResult = Remarks & ({
    "changed_area": {
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    };
    "changed": boolean;
    "settled": boolean;
    "waited_ms": number;
    "since": string;
});
export interface WaitIdleArgs {
    /** Only this part, in pixels or percentages */
    region?: string;
    /** Count the region from the window: the active one by default */
    relative?: boolean;
    /** The picture whose pixels the region is in, or "screen" */
    shot?: string;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** How long it must be still */
    settle_ms?: number;
    /** Ignore changed spots of fewer square pixels */
    min_area?: number;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WaitIdleResult = Remarks & ({
    "changed": boolean;
    "settled": boolean;
    "waited_ms": number;
    "changed_area": null | {
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    };
});
export interface IconSaveArgs {
    /** What to call it */
    name: string;
    /** Only this part, in pixels or percentages */
    region?: string;
    /** Count the region from the window: the active one by default */
    relative?: boolean;
    /** The picture whose pixels the region is in, or "screen" */
    shot?: string;
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type IconSaveResult = Remarks & ({
    "width": number;
    "height": number;
    "name": string;
    "path": string;
    "replaced": boolean;
});
export interface IconListArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type IconListResult = Remarks & ({
    "icons": Array<{
        "name": string;
        "path": string;
    }>;
});
export interface IconRemoveArgs {
    /** The icon's name */
    name: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type IconRemoveResult = Remarks & ({
    "removed": string;
});
export interface ClickArgs {
    /** Pixels from the left, or a percentage; with no point, where the pointer is */
    x?: number | `${number}%`;
    /** Pixels from the top, or a percentage */
    y?: number | `${number}%`;
    /** The mouse button */
    button?: "left" | "middle" | "right" | "back" | "forward";
    /** 2 for a double click, 3 for a triple */
    count?: number;
    /** Modifiers to hold meanwhile, such as ctrl+shift */
    hold?: string | string[];
    /** How long to keep the button down */
    hold_ms?: number;
    /** Press and keep down, within a batch, a flow, a repl or an MCP connection, for at most 30 s */
    down?: boolean;
    /** Let go what --down pressed */
    up?: boolean;
    /** Count from the top left of the window's content: --window, else the active one */
    relative?: boolean;
    /** Count in the pixels of this picture, or "screen" for screen pixels */
    shot?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ClickResult = Remarks & ({
    "clicked": {
        "x": number;
        "y": number;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
});
export interface MoveArgs {
    /** Pixels from the left, or a percentage */
    x?: number | `${number}%`;
    /** Pixels from the top, or a percentage */
    y?: number | `${number}%`;
    /** An element: a ref (e12), a name, or role:name */
    element?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Count from the top left of the window's content: --window, else the active one */
    relative?: boolean;
    /** Count in the pixels of this picture, or "screen" for screen pixels */
    shot?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type MoveResult = Remarks & ({
    "moved": {
        "x": number;
        "y": number;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "element"?: {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "appeared"?: Array<string>;
});
export interface DragArgs {
    /** Where to press: pixels from the left, or a percentage */
    from_x?: number | `${number}%`;
    /** Where to press: pixels from the top, or a percentage */
    from_y?: number | `${number}%`;
    /** Where to let go: pixels from the left, or a percentage */
    to_x?: number | `${number}%`;
    /** Where to let go: pixels from the top, or a percentage */
    to_y?: number | `${number}%`;
    /** The element to drag */
    from?: string;
    /** The element to drop it on */
    to?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** The window of --to, where it is another */
    to_window?: string;
    /** As --nth, for --to */
    to_nth?: number;
    /** The points of a stroke, as "x,y x,y ..." */
    path?: string;
    /** How long the move between them takes */
    duration_ms?: number;
    /** The mouse button */
    button?: "left" | "middle" | "right" | "back" | "forward";
    /** Modifiers to hold meanwhile, such as ctrl+shift */
    hold?: string | string[];
    /** Count from the top left of the window's content: --window, else the active one */
    relative?: boolean;
    /** Count in the pixels of this picture, or "screen" for screen pixels */
    shot?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type DragResult = Remarks & ({
    "from": {
        "x": number;
        "y": number;
    };
    "to": {
        "x": number;
        "y": number;
    };
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "element"?: {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "onto"?: {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "points"?: number;
});
export interface ScrollArgs {
    /** Pixels from the left, or a percentage; with no point, where the pointer is */
    x?: number | `${number}%`;
    /** Pixels from the top, or a percentage */
    y?: number | `${number}%`;
    /** Wheel steps to the right; negative is left */
    dx?: number;
    /** Wheel steps down; negative is up */
    dy?: number;
    /** The list or view to scroll */
    element?: string;
    /** Bring this element into view, in place of dx and dy */
    to?: string;
    /** Which of several matches, from 1 */
    nth?: number;
    /** Only in this group or dialog, in the row of this cell, or under this heading */
    within?: string;
    /** Only one in this state, such as checked, enabled or not-selected */
    is?: string | string[];
    /** Modifiers to hold meanwhile, such as ctrl+shift */
    hold?: string | string[];
    /** Count from the top left of the window's content: --window, else the active one */
    relative?: boolean;
    /** Count in the pixels of this picture, or "screen" for screen pixels */
    shot?: string;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScrollResult = Remarks & ({
    "scrolled": {
        "x": number;
        "y": number;
    };
    "dx": number;
    "dy": number;
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "element"?: {
        "name": string;
        "role": string;
        "value": null | string;
        "states": Array<string>;
        "box": null | {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "ref": string;
    };
    "outcome"?: "confirmed";
});
export interface TypeArgs {
    /** The text; stdin when it is - or left out */
    text?: string;
    /** Press Enter afterwards */
    submit?: boolean;
    /** Replace what the field holds */
    replace?: boolean;
    /** Fail with exit 17, before any Enter of --submit, unless the field is read back and holds the text */
    verify?: boolean;
    /** Read a password from stdin, less one trailing newline, and log only its length */
    secret?: boolean;
    /** A pause after each character, for an app that needs one */
    delay_ms?: number;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** The environment variable that holds the text, which is a secret */
    secret_env?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type TypeResult = Remarks & ({
    "outcome": "confirmed" | "sent";
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "focus_moved"?: Array<{
        "role": string;
        "name": string;
        "sent": number;
    }>;
    "verified": null | boolean;
    "holds"?: string;
    "typed_chars": number;
} | {
    "outcome": "confirmed" | "sent";
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "focus_moved"?: Array<{
        "role": string;
        "name": string;
        "sent": number;
    }>;
    "verified": null;
    "typed_chars": number;
});
export interface KeyArgs {
    /** A key or a chord, such as Enter, F5, ctrl+shift+t or ctrl++ */
    key: string | string[];
    /** Modifiers to add to each */
    modifiers?: string | string[];
    /** How many times to press them all */
    repeat?: number;
    /** How long to keep each down */
    hold_ms?: number;
    /** Press and keep down, within a batch, a flow, a repl or an MCP connection, for at most 30 s */
    down?: boolean;
    /** Let go what --down pressed */
    up?: boolean;
    /** Mean it: an agent needs this for what closes a window or ends a program */
    confirm?: boolean;
    /** Activate this window, and refuse input that would land elsewhere */
    window?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Skip the focus check and yielding, and nothing else */
    force?: boolean;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type KeyResult = Remarks & ({
    "pressed": string;
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
} | {
    "pressed": string;
    "window": null;
    "outcome": string;
});
export interface PointerArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type PointerResult = Remarks & ({
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "x": number;
    "y": number;
});
export interface WindowsArgs {
    /** A window: its id, active, class:TEXT, title:TEXT, pid:N, /regex/, or part of a title or class */
    window?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WindowsResult = Remarks & ({
    "windows": Array<{
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
        "states": Array<string>;
        "active": boolean;
        "workspace": null | number;
        "geometry": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "frame": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "owner": null | string;
    }>;
    "current_workspace": null | number;
});
export interface ActivateArgs {
    /** The window */
    title_or_id: string;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ActivateResult = Remarks & ({
    "activated": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "dialog": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
} | {
    "activated": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
    };
    "outcome": "confirmed" | "sent";
});
export interface WindowArgs {
    /** What to do */
    action: "move" | "resize" | "minimize" | "maximize" | "fullscreen" | "restore" | "close" | "kill" | "send";
    /** The window */
    title_or_id: string;
    /** The content's left edge, for move or resize */
    x?: number;
    /** The content's top edge */
    y?: number;
    /** The content's width */
    width?: number;
    /** The content's height */
    height?: number;
    /** Where to send it, from 1 */
    workspace?: number;
    /** Mean it: an agent needs this for what closes a window or ends a program */
    confirm?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WindowResult = Remarks & ({
    "outcome": "confirmed" | "sent";
    "before": {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
        "states": Array<string>;
        "active": boolean;
        "workspace": null | number;
        "geometry": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "frame": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "owner": null | string;
    };
    "after": null | {
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
        "states": Array<string>;
        "active": boolean;
        "workspace": null | number;
        "geometry": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "frame": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "owner": null | string;
    };
    "changed": boolean;
    "on_show": boolean;
});
export interface WorkspaceArgs {
    /** What to do */
    action?: "list" | "view" | "count" | "tile";
    /** A number from 1 for view and count; columns, rows or grid for tile */
    value?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type WorkspaceResult = Remarks & ({
    "outcome"?: string;
    "current_workspace": number;
    "count": number;
    "workspaces": Array<{
        "number": number;
        "name": string;
        "current": boolean;
        "windows": number;
    }>;
    "changed"?: boolean;
} | {
    "tiled": Array<{
        "id": string;
        "title": string;
        "class": string;
        "pid": null | number;
        "states": Array<string>;
        "active": boolean;
        "workspace": null | number;
        "geometry": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "frame": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "owner": null | string;
    }>;
    "changed": boolean;
});
export interface MonitorsArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type MonitorsResult = Remarks & ({
    "monitors": Array<{
        "name": string;
        "scale": number;
        "x": number;
        "y": number;
        "width": number;
        "height": number;
    }>;
    "screen": {
        "width": number;
        "height": number;
    };
});
export interface ClipboardArgs {
    /** What to do */
    action: "get" | "set";
    /** The text to set; - or none for stdin */
    text?: string;
    /** With --files, TEXT and these are the files to copy */
    paths?: string | string[];
    /** Get or set this form, such as image/png or text/html */
    type?: string;
    /** Get or set files, as a file manager copies them */
    files?: boolean;
    /** Use the selection that a middle click pastes */
    primary?: boolean;
    /** Get only this part of 8000 bytes; over MCP, the first */
    page?: number;
    /** The environment variable that holds the text, which is a secret */
    secret_env?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ClipboardResult = Remarks & ({
    "text"?: string;
    "base64"?: string;
    "bytes"?: number;
    "files"?: Array<string>;
    "types"?: Array<string>;
    "set_chars"?: number;
});
export interface LaunchArgs {
    /** The program and its arguments */
    command?: string | string[];
    /** An installed app, by the name in the application menu or by its id */
    app?: string;
    /** Set a variable for the app */
    env?: string | string[];
    /** The app's working folder */
    cwd?: string;
    /** Put its window on this workspace */
    workspace?: number;
    /** On a private screen, with your own data as far as the app's policy allows */
    signed_in?: boolean;
    /** With --signed-in, a site whose cookies and storage Firefox gets */
    site?: string | string[];
    /** Wait for its window; --no-wait returns at once */
    wait?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type LaunchResult = Remarks & ({
    "pid": number;
    "window": null | {
        "id": string;
        "title": string;
        "class": string;
        "instance": string;
        "pid": null | number;
        "geometry": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "frame": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "buffer": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
        "sizeStep"?: {
            "width": number;
            "height": number;
        };
        "workspace": null | number;
        "active": boolean;
        "states": Array<string>;
        "kind": "dialog" | "normal" | "popup" | "shell";
        "shown": boolean;
        "owner": null | string;
        "client": string;
        "popup"?: unknown;
    };
    "reused": boolean;
    "log": string;
    "outcome"?: string;
    "tree"?: {
        [key: string]: unknown;
    };
});
export interface ScreenStartArgs {
    /** The screen's name; by default that of --screen */
    name?: string;
    /** Its size in pixels; 1280x800 by default */
    size?: string;
    /** OpenGL for its apps. It is on; --no-gl halves an idle screen's memory */
    gl?: boolean;
    /** Its window manager, or none; by default openbox, else another that is installed */
    wm?: string;
    /** How many workspaces; 4 by default */
    workspaces?: number;
    /** Its server; xvfb by default. wayland is sway, with Xwayland */
    server?: "xvfb" | "xvnc" | "wayland";
    /** Give its apps your HOME instead of the screen's own */
    share_home?: boolean;
    /** Let a variable of your session through, such as SSH_AUTH_SOCK */
    pass_env?: string | string[];
    /** Its memory cap where systemd can set one, or none; 4G by default */
    memory?: string;
    /** Stay until the screen is stopped, and take it along when ended by a signal */
    foreground?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenStartResult = Remarks & ({
    "already_running": boolean;
    "name": string;
    "display": string;
    "size": {
        "width": number;
        "height": number;
    };
    "state": "crashed" | "running";
    "temporary": boolean;
    "wm": string;
    "server": string;
    "memory": null | string;
    "home": string;
    "logs": string;
    "started_at": string;
});
export interface ScreenStopArgs {
    /** The screen's name; by default that of --screen */
    name?: string;
    /** Stop every private screen */
    all?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenStopResult = Remarks & ({
    "name": null | string;
    "stopped": Array<string>;
});
export interface ScreenRestartArgs {
    /** The screen's name; by default that of --screen */
    name?: string;
    /** Its size in pixels; 1280x800 by default */
    size?: string;
    /** OpenGL for its apps. It is on; --no-gl halves an idle screen's memory */
    gl?: boolean;
    /** Its window manager, or none; by default openbox, else another that is installed */
    wm?: string;
    /** How many workspaces; 4 by default */
    workspaces?: number;
    /** Its server; xvfb by default. wayland is sway, with Xwayland */
    server?: "xvfb" | "xvnc" | "wayland";
    /** Give its apps your HOME instead of the screen's own */
    share_home?: boolean;
    /** Let a variable of your session through, such as SSH_AUTH_SOCK */
    pass_env?: string | string[];
    /** Its memory cap where systemd can set one, or none; 4G by default */
    memory?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenRestartResult = Remarks & ({
    "name": string;
    "display": string;
    "size": {
        "width": number;
        "height": number;
    };
    "state": "crashed" | "running";
    "temporary": boolean;
    "wm": string;
    "server": string;
    "memory": null | string;
    "home": string;
    "logs": string;
    "started_at": string;
});
export interface ScreenListArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenListResult = Remarks & ({
    "screens": Array<{
        "name": string;
        "display": string;
        "size": {
            "width": number;
            "height": number;
        };
        "state": "crashed" | "running";
        "temporary": boolean;
        "wm": string;
        "server": string;
        "memory": null | string;
        "home": string;
        "logs": string;
        "started_at": string;
    }>;
});
export interface ScreenEnvArgs {
    /** The screen's name; by default that of --screen */
    name?: string;
    /** The syntax */
    shell?: "sh" | "fish";
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenEnvResult = Remarks & ({
    "name": string;
    "env": {
        [key: string]: string;
    };
    "unset": Array<string>;
});
export interface ScreenWatchArgs {
    /** The screen's name; by default that of --screen */
    name?: string;
    /** The port on 127.0.0.1; by default the first free one from 5900 */
    port?: number;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ScreenWatchResult = Remarks & ({
    "host": string;
    "port": number;
    "password": string;
    "name": string;
});
export interface TestArgs {
    /** Folders with *.flow.yaml in them, or flows */
    paths?: string | string[];
    /** Only tests with this in their name or their file's path */
    grep?: string;
    /** How many at once; by default one more than there are processors */
    jobs?: number;
    /** Run a failed test again, and call it flaky if it then passes */
    retries?: number;
    /** Write the baselines of `expect --picture` that are missing or differ */
    update?: boolean;
    /** Write a JUnit report, with a test case for each test */
    junit?: string;
    /** Where failures are kept */
    artifacts?: string;
    /** Give a variable its value */
    var?: string | string[];
    /** Its server; xvfb by default. wayland is sway, with Xwayland */
    server?: "xvfb" | "xvnc" | "wayland";
    /** Its size in pixels; 1280x800 by default */
    size?: string;
    /** OpenGL for its apps. It is on; --no-gl halves an idle screen's memory */
    gl?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type TestResult = Remarks & ({
    "tests": Array<{
        "name": string;
        "file": string;
        "status": "failed" | "flaky" | "passed";
        "duration_ms": number;
        "failures": Array<{
            "code": number;
            "name": "ambiguous" | "app_policy" | "denied" | "flow_error" | "internal" | "interrupted" | "lock_mismatch" | "no_effect" | "no_screen" | "not_found" | "outside" | "stale" | "stopped" | "terminated" | "timeout" | "unavailable" | "usage" | "user_active" | "user_busy" | "wrong_window";
            "message": string;
            "artifacts": null | string;
        }>;
    }>;
    "updated": Array<string>;
    "index": null | string;
    "duration_ms": number;
});
export interface PeekArgs {
    /** One private screen; by default that of --screen, else all that are running */
    name?: string;
    /** The real desktop instead */
    real?: boolean;
    /** Save to this file, or to stdout for - */
    out?: string;
    /** Save in this folder, named by screen and time; by default in ccdesk's state folder */
    dir?: string;
    /** Save nothing when the screen looks as in its last picture */
    if_changed?: boolean;
    /** Keep only this many pictures of each screen */
    keep?: number;
    /** Remove pictures older than this */
    keep_for?: number | string;
    /** Print nothing unless it fails */
    quiet?: boolean;
    /** Show the pictures on the real desktop */
    open?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type PeekResult = Remarks & ({
    "peeks": Array<{
        "name": string;
        "path": string;
        "changed": boolean;
    }>;
    "removed": Array<string>;
});
export interface ShellArgs {
    /** The command line */
    command: string;
    /** Its working folder */
    cwd?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ShellResult = Remarks & ({
    "output": string;
    "truncated": boolean;
    "status": number;
});
export interface BusyArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type BusyResult = Remarks & ({
    "busy": boolean;
    "reasons": Array<{
        "kind": "forbidden" | "fullscreen" | "game" | "input" | "locked" | "playing";
        "detail": string;
    }>;
    "idle_ms": null | number;
    "unchecked": Array<string>;
});
export interface DecideArgs {
    /** What is to be done, in words for the person */
    task: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type DecideResult = Remarks & ({
    "busy": boolean;
    "reasons": Array<{
        "kind": "forbidden" | "fullscreen" | "game" | "input" | "locked" | "playing";
        "detail": string;
    }>;
    "idle_ms": null | number;
    "unchecked": Array<string>;
    "choice": "background" | "later" | "my_screen";
    "asked": boolean;
    "answered": boolean;
    "moved": boolean;
});
export interface ProfilesStatusArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ProfilesStatusResult = Remarks & ({
    "copies": Array<{
        "screen": string;
        "app": string;
        "sites": Array<string>;
        "made": string;
        "path": string;
    }>;
    "policies": Array<{
        "app": string;
        "policy": "copy" | "never-twice" | "real-screen" | "share";
        "by": "ccdesk" | "user";
    }>;
});
export interface ProfilesPolicyArgs {
    /** Its program, desktop entry or Flatpak id */
    app: string;
    /** The new policy; default takes yours away */
    policy?: "never-twice" | "real-screen" | "copy" | "share" | "default";
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ProfilesPolicyResult = Remarks & ({
    "app": string;
    "policy": "copy" | "never-twice" | "real-screen" | "share" | null;
});
export interface ProfilesClearArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ProfilesClearResult = Remarks & ({
    "cleared": Array<{
        "screen": string;
        "app": string;
        "sites": Array<string>;
        "made": string;
        "path": string;
    }>;
});
export interface RecordStartArgs {
    /** Its name; by default the date and time */
    name?: string;
    /** Its size cap, in MiB */
    max_mb?: number;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type RecordStartResult = Remarks & ({
    "name": string;
    "on": boolean;
    "screen": null | string;
    "started": string;
    "steps": number;
    "bytes": number;
    "full": boolean;
    "path": string;
});
export interface RecordStopArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type RecordStopResult = Remarks & ({
    "name": string;
    "on": boolean;
    "screen": null | string;
    "started": string;
    "steps": number;
    "bytes": number;
    "full": boolean;
    "path": string;
});
export interface RecordStatusArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type RecordStatusResult = Remarks & ({
    "recording": null | {
        "name": string;
        "on": boolean;
        "screen": null | string;
        "started": string;
        "steps": number;
        "bytes": number;
        "full": boolean;
        "path": string;
    };
});
export interface RecordListArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type RecordListResult = Remarks & ({
    "recordings": Array<{
        "name": string;
        "on": boolean;
        "screen": null | string;
        "started": string;
        "steps": number;
        "bytes": number;
        "full": boolean;
        "path": string;
    }>;
});
export interface RecordExportArgs {
    /** The recording */
    name: string;
    /** The file to write */
    out?: string;
    /** Write it among the saved flows, under the recording's name */
    save?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type RecordExportResult = Remarks & ({
    "steps": number;
    "secrets": Array<string>;
    "path": string;
    "format": "html" | "sh" | "yaml";
});
export interface FlowRunArgs {
    /** A file, - for stdin, or the name of a saved flow */
    name: string;
    /** Give a variable its value */
    var?: string | string[];
    /** Write a JUnit report, with a test case for each step */
    junit?: string;
    /** Write the run's account here, and after a failure what was on screen */
    artifacts?: string;
    /** Write the baselines of `expect --picture` that are missing or differ */
    update?: boolean;
    /** As `ccdesk test` runs it: a crash fails it, and a failure leaves its replay here */
    as_test?: string;
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FlowRunResult = Remarks & ({
    "flow": string;
    "done": number;
    "steps": Array<{
        "line": number;
        "step": string;
        "ok": boolean;
        "summary": string;
        "duration_ms": number;
        "updated"?: string;
    }>;
    "goal": null | string;
    "rounds": number;
    "duration_ms": number;
});
export interface FlowCheckArgs {
    /** A file, - for stdin, or the name of a saved flow */
    flow: string;
    /** Give a variable its value */
    var?: string | string[];
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FlowCheckResult = Remarks & ({
    "steps": number;
    "screens": number;
    "vars": Array<string>;
    "secrets": Array<string>;
});
export interface FlowListArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FlowListResult = Remarks & ({
    "flows": Array<{
        "name": string;
        "path": string;
        "description": string;
        "problem": null;
    } | {
        "name": string;
        "path": string;
        "description": string;
        "problem": string;
    }>;
    "folder": string;
});
export interface TourArgs {
    /** The states, or - for stdin */
    file?: string;
    /** The states as JSON, in place of a file */
    states?: object[];
    /** Where to save the sheet, or - for stdout; by default in the cache folder */
    out?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type TourResult = Remarks & ({
    "path": null | string;
    "width": number;
    "height": number;
    "states": Array<{
        "label": string;
        "box": {
            "x": number;
            "y": number;
            "width": number;
            "height": number;
        };
    }>;
});
export interface BatchArgs {
    /** The steps, or - for stdin */
    file?: string;
    /** The steps as JSON, in place of a file */
    steps?: object[];
    /** Refuse unless the receiving window's title contains this */
    expect_title?: string;
    /** Refuse unless the receiving window's class contains this */
    expect_class?: string;
    /** Report what changed. An agent gets that unless it says --no-changes */
    changes?: boolean;
    /** Add a picture of what changed */
    show_change?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type BatchResult = Remarks & ({
    "done": number;
    "steps": Array<{
        "tool": string;
        "summary": string;
    }>;
    "failed": null;
});
export interface StopArgs {
    /** A STOP that only a person can lift, in the panel or at a terminal */
    user?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type StopResult = Remarks & ({
    "stopped": boolean;
    "by"?: "cli" | "user";
});
export interface ResumeArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ResumeResult = Remarks & ({
    "stopped": boolean;
    "was_stopped": boolean;
});
export interface StatusArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type StatusResult = Remarks & ({
    "stopped": boolean;
    "by": "cli" | "user" | null;
    "read_only": boolean;
    "screen": null | string;
    "policy": Array<string>;
    "person"?: {
        "busy": boolean;
        "reasons": Array<{
            "kind": "forbidden" | "fullscreen" | "game" | "input" | "locked" | "playing";
            "detail": string;
        }>;
        "idle_ms": null | number;
        "unchecked": Array<string>;
    };
});
export interface LogArgs {
    /** How many of the last calls */
    lines?: number;
    /** Go on printing calls as they are made */
    follow?: boolean;
    /** Only calls made within this time */
    since?: number | string;
    /** Only calls that ended so */
    outcome?: "ok" | "denied" | "error";
    /** Only this command */
    command?: string;
    /** Only this agent's calls; mcp for those with no name, script for scripts, person for the panel */
    agent?: string;
    /** Only calls on this private screen */
    screen?: string;
    /** Only calls whose command, agent, screen, arguments, window or result have these words */
    query?: string;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type LogResult = Remarks & ({
    "path": string;
    "entries": Array<{
        "version": number;
        "time": string;
        "agent": null | string;
        "via": "cli" | "mcp";
        "by"?: "person";
        "screen": null | string;
        "command": string;
        "arguments": {
            [key: string]: unknown;
        };
        "window": null | {
            "id": string;
            "title": string;
            "class": string;
        };
        "outcome": "denied" | "error" | "ok";
        "result": string;
        "duration_ms": number;
    }>;
});
export interface VersionArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type VersionResult = Remarks & ({
    "version": string;
    "deno": string;
});
export interface HelpArgs {
    /** A command's name */
    command?: string | string[];
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type HelpResult = Remarks & ({
    "commands": Array<{
        "name": string;
        "summary": string;
        "usage": string;
    }>;
    "help": string;
});
export interface DoctorArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type DoctorResult = Remarks & ({
    "version": string;
    "backend": null | string;
    "ready": boolean;
    "checks": Array<{
        "name": string;
        "ok": boolean;
        "essential": boolean;
        "detail": string;
        "fix": string;
    }>;
});
export interface InstallArgs {
    /** The MCP client */
    client?: "claude" | "codex" | "opencode" | "gemini" | "cursor" | "claude-desktop";
    /** The entry's name; another name gives a second entry */
    name?: string;
    /** The server looks, and refuses to change anything */
    read_only?: boolean;
    /** The server uses this private screen (CCDESK_SCREEN) */
    screen?: string;
    /** The server's agent has this name (CCDESK_AGENT) */
    agent?: string;
    /** Let an agent act on your screen during a fullscreen video or game */
    on_my_screen?: boolean;
    /** Before input, wait until the person has been idle this long */
    yield_ms?: number;
    /** More key combos that an agent must confirm, with commas between */
    confirm_keys?: string | string[];
    /** Work on a private screen of the server's own, which starts on first use and ends with it */
    headless?: boolean;
    /** With --headless, its screen's server; xvfb by default */
    server?: "xvfb" | "xvnc" | "wayland";
    /** Let the agent start apps on the person's desktop; on a private screen it always may */
    allow_launch?: boolean;
    /** Record the actions on the server's screen, from its first call there until it ends */
    record?: boolean;
    /** Ask the client to load every tool at once, not when the model searches for it */
    always_load?: boolean;
    /** The tools to offer, with commas between: names, default or all; +NAME adds and -NAME removes one */
    tools?: string | string[];
    /** Shrink pictures to this many pixels a side */
    max_edge?: number;
    /** Draw a cursor with the name given by --agent where the agent acts */
    cursor?: boolean;
    /** The cursor's colour; by default the name decides */
    cursor_color?: string;
    /** Give the agent named by --agent a pointer and a keyboard of its own (X11) */
    own_pointer?: boolean;
    /** Also register Mozilla's firefox-devtools server */
    firefox?: boolean;
    /** With --firefox: a marked profile of the agent's (the default), or your own Firefox */
    profile?: "agent" | "mine";
    /** Install the GNOME Shell extension instead; the next login loads it */
    gnome_extension?: boolean;
    /** Instead, let the compiled ccdesk send input through KWin, with no portal */
    kde?: boolean;
    /** Instead, add the panel to the application menu, and its tray icon to each login */
    panel?: boolean;
    /** Replace an entry or a skill that ccdesk did not write */
    overwrite?: boolean;
    /** Print each file, checksum and command, and change nothing */
    dry_run?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type InstallResult = Remarks & ({
    "client": "claude" | "claude-desktop" | "codex" | "cursor" | "gemini" | "opencode";
    "servers": Array<{
        "name": string;
        "command": Array<string>;
    }>;
    "screen": null | string;
    "headless": boolean;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
} | {
    "gnome_extension": boolean;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
} | {
    "kde": boolean;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
} | {
    "panel": boolean;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
});
export interface UninstallArgs {
    /** Only from this client */
    client?: "claude" | "codex" | "opencode" | "gemini" | "cursor" | "claude-desktop";
    /** Only the entry with this name */
    name?: string;
    /** Only the GNOME Shell extension */
    gnome_extension?: boolean;
    /** Only the authorisation for KWin */
    kde?: boolean;
    /** Only the panel's menu entry and autostart */
    panel?: boolean;
    /** Also revert a11y, and remove ccdesk's data: logs, icons, recordings, profiles and screens' homes */
    purge?: boolean;
    /** Print each file, checksum and command, and change nothing */
    dry_run?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type UninstallResult = Remarks & ({
    "removed": Array<{
        "client": unknown;
        "name": unknown;
    }>;
    "gnome_extension": boolean;
    "kde": boolean;
    "panel": boolean;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
});
export interface A11yStatusArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type A11yStatusResult = Remarks & ({
    "enabled": null | boolean;
    "toolkit": null | boolean;
    "screen_reader": null | boolean;
    "apps": Array<{
        "id": string;
        "name": string;
        "state": "foreign" | "off" | "on" | "own_flag";
    }>;
});
export interface A11yEnableArgs {
    /** Leave these apps without the flag, by id or name, with commas between */
    exclude?: string | string[];
    /** Print each file, checksum and command, and change nothing */
    dry_run?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type A11yEnableResult = Remarks & ({
    "apps": Array<{
        "id": string;
        "name": string;
        "state": "foreign" | "off" | "on" | "own_flag";
    }>;
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
});
export interface A11yRevertArgs {
    /** Print each file, checksum and command, and change nothing */
    dry_run?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type A11yRevertResult = Remarks & ({
    "dry_run": boolean;
    "changes": Array<{
        "action": "remove";
        "path": string;
    } | {
        "action": "run";
        "command": Array<string>;
    } | {
        "action": "set";
        "setting": string;
        "value": string;
    } | {
        "action": "write";
        "path": string;
        "sha256": string;
    }>;
});
export interface FirefoxArgs {
    /** Start it again without remote control */
    off?: boolean;
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type FirefoxResult = Remarks & ({
    "remote_control": boolean;
    "started": boolean;
    "pid": null | number;
});
export interface CompletionsArgs {
    /** The shell */
    shell: "bash" | "zsh" | "fish";
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type CompletionsResult = Remarks & ({
    "script": string;
});
export interface ManArgs {
    /** How long to wait: seconds, or a duration such as "500ms" */
    timeout?: number | string;
}
export type ManResult = Remarks & ({
    "page": string;
});
export declare class Desk extends Line {
    /** List a window's elements, with refs, values, states and boxes */
    tree(args?: TreeArgs): Promise<TreeResult>;
    /** Press or click an element, by its ref or its name */
    clickElement(args: ClickElementArgs): Promise<ClickElementResult>;
    /** Set a field, slider, check box, combo box, date, cell or block of cells, and read it back */
    setValue(args: SetValueArgs): Promise<SetValueResult>;
    /** Select a phrase in a field, a document or a page, and read the selection back */
    select(args: SelectArgs): Promise<SelectResult>;
    /** Answer the open or save dialog that is showing */
    chooseFile(args: ChooseFileArgs): Promise<ChooseFileResult>;
    /** Give an element the keyboard, and check that it has it */
    focus(args: FocusArgs): Promise<FocusResult>;
    /** Choose an item from a window's menus */
    menu(args: MenuArgs): Promise<MenuResult>;
    /** Read a block of a table or a spreadsheet, in view or not */
    table(args?: TableArgs): Promise<TableResult>;
    /** Read the text of the screen, a window or an element, from its tree or by OCR */
    read(args?: ReadArgs): Promise<ReadResult>;
    /** Click a text on the screen, found in the tree or by OCR */
    clickText(args: ClickTextArgs): Promise<ClickTextResult>;
    /** Find a text, an icon or a colour on the screen */
    find(args?: FindArgs): Promise<FindResult>;
    /** Wait for a text, a window, or an element's value or state, or until it has gone */
    expect(args?: ExpectArgs): Promise<ExpectResult>;
    /** Take a picture of the screen, a window or a region */
    screenshot(args?: ScreenshotArgs): Promise<ScreenshotResult>;
    /** Wait for a fixed time */
    wait(args: WaitArgs): Promise<WaitResult>;
    /** Wait until the screen has changed since the last action, and is still again */
    waitChange(args?: WaitChangeArgs): Promise<WaitChangeResult>;
    /** Wait until the screen has stopped changing */
    waitIdle(args?: WaitIdleArgs): Promise<WaitIdleResult>;
    /** Save a part of the screen as an icon, to find or click it later */
    iconSave(args: IconSaveArgs): Promise<IconSaveResult>;
    /** List the saved icons */
    iconList(args?: IconListArgs): Promise<IconListResult>;
    /** Remove a saved icon */
    iconRemove(args: IconRemoveArgs): Promise<IconRemoveResult>;
    /** Click at a point */
    click(args?: ClickArgs): Promise<ClickResult>;
    /** Move the pointer to a point, or rest it on an element */
    move(args?: MoveArgs): Promise<MoveResult>;
    /** Drag from one element or point to another, or draw a stroke */
    drag(args?: DragArgs): Promise<DragResult>;
    /** Turn the mouse wheel at a point or in an element, or scroll to an element */
    scroll(args?: ScrollArgs): Promise<ScrollResult>;
    /** Type text exactly, on any keyboard layout */
    type(args?: TypeArgs): Promise<TypeResult>;
    /** Press keys or shortcuts, one after another */
    key(args: KeyArgs): Promise<KeyResult>;
    /** Show where the pointer is, and the window under it */
    pointer(args?: PointerArgs): Promise<PointerResult>;
    /** List the open windows, topmost first */
    windows(args?: WindowsArgs): Promise<WindowsResult>;
    /** Bring a window to the front and give it the keyboard */
    activate(args: ActivateArgs): Promise<ActivateResult>;
    /** Move, resize, minimize, maximize, restore or close a window, or send it to a workspace */
    window(args: WindowArgs): Promise<WindowResult>;
    /** List the workspaces, view one, set how many there are, or tile the windows on show */
    workspace(args?: WorkspaceArgs): Promise<WorkspaceResult>;
    /** List the monitors, and the size of the whole screen */
    monitors(args?: MonitorsArgs): Promise<MonitorsResult>;
    /** Get or set the clipboard: text, HTML, a picture or files */
    clipboard(args: ClipboardArgs): Promise<ClipboardResult>;
    /** Start an app and wait for its window */
    launch(args?: LaunchArgs): Promise<LaunchResult>;
    /** Start a private screen and leave it running */
    screenStart(args?: ScreenStartArgs): Promise<ScreenStartResult>;
    /** End a private screen and all that runs on it */
    screenStop(args?: ScreenStopArgs): Promise<ScreenStopResult>;
    /** End a private screen's apps and start it afresh */
    screenRestart(args?: ScreenRestartArgs): Promise<ScreenRestartResult>;
    /** List the private screens */
    screenList(args?: ScreenListArgs): Promise<ScreenListResult>;
    /** Print the exports that put a shell's programs on a private screen */
    screenEnv(args?: ScreenEnvArgs): Promise<ScreenEnvResult>;
    /** Let one VNC viewer look at a private screen */
    screenWatch(args?: ScreenWatchArgs): Promise<ScreenWatchResult>;
    /** Run flows as tests, each on a fresh private screen */
    test(args?: TestArgs): Promise<TestResult>;
    /** Save a picture of one or all private screens, or of the real desktop */
    peek(args?: PeekArgs): Promise<PeekResult>;
    /** Run a shell command in a private screen's environment */
    shell(args: ShellArgs): Promise<ShellResult>;
    /** Say whether the person at the desktop is busy, and why */
    busy(args?: BusyArgs): Promise<BusyResult>;
    /** Choose where a task should run: the person's screen (0), the background (20) or later (21) */
    decide(args: DecideArgs): Promise<DecideResult>;
    /** Show the copies of your data on private screens, and each app's policy */
    profilesStatus(args?: ProfilesStatusArgs): Promise<ProfilesStatusResult>;
    /** Show or set how an app may have your data on a private screen */
    profilesPolicy(args: ProfilesPolicyArgs): Promise<ProfilesPolicyResult>;
    /** Remove the copies of your data from private screens, and end the apps that use them */
    profilesClear(args?: ProfilesClearArgs): Promise<ProfilesClearResult>;
    /** Record what every ccdesk call does on this screen */
    recordStart(args?: RecordStartArgs): Promise<RecordStartResult>;
    /** End this screen's recording */
    recordStop(args?: RecordStopArgs): Promise<RecordStopResult>;
    /** Say whether this screen is being recorded */
    recordStatus(args?: RecordStatusArgs): Promise<RecordStatusResult>;
    /** List the recordings */
    recordList(args?: RecordListArgs): Promise<RecordListResult>;
    /** Write a recording as a page to step through, a flow or a shell script */
    recordExport(args: RecordExportArgs): Promise<RecordExportResult>;
    /** Run a flow: steps that wait for their targets, and rules for the screens that may come */
    flowRun(args: FlowRunArgs): Promise<FlowRunResult>;
    /** Check a flow without running it */
    flowCheck(args: FlowCheckArgs): Promise<FlowCheckResult>;
    /** List the saved flows */
    flowList(args?: FlowListArgs): Promise<FlowListResult>;
    /** Visit several states of an app, and show them all on one labelled contact sheet */
    tour(args?: TourArgs): Promise<TourResult>;
    /** Run several steps in one call, stopping at the first that fails */
    batch(args?: BatchArgs): Promise<BatchResult>;
    /** STOP: halt all input from every ccdesk process, on every screen */
    stop(args?: StopArgs): Promise<StopResult>;
    /** Lift STOP */
    resume(args?: ResumeArgs): Promise<ResumeResult>;
    /** Show whether STOP is on, and the policy in force */
    status(args?: StatusArgs): Promise<StatusResult>;
    /** Show the audit log: every call, with its outcome */
    log(args?: LogArgs): Promise<LogResult>;
    /** Print the version */
    version(args?: VersionArgs): Promise<VersionResult>;
    /** List the commands, or explain one with examples */
    help(args?: HelpArgs): Promise<HelpResult>;
    /** Check what works on this desktop, and say how to mend the rest */
    doctor(args?: DoctorArgs): Promise<DoctorResult>;
    /** Register the MCP server with a client, and copy the skill */
    install(args?: InstallArgs): Promise<InstallResult>;
    /** Remove what install wrote, and nothing else */
    uninstall(args?: UninstallArgs): Promise<UninstallResult>;
    /** Show whether apps on your desktop are asked to publish their trees */
    a11yStatus(args?: A11yStatusArgs): Promise<A11yStatusResult>;
    /** Have the apps on your desktop publish their trees */
    a11yEnable(args?: A11yEnableArgs): Promise<A11yEnableResult>;
    /** Undo what a11y enable changed, and nothing else */
    a11yRevert(args?: A11yRevertArgs): Promise<A11yRevertResult>;
    /** Start your own Firefox with remote control on, for install --firefox mine */
    firefox(args?: FirefoxArgs): Promise<FirefoxResult>;
    /** Print a shell's completion script */
    completions(args: CompletionsArgs): Promise<CompletionsResult>;
    /** Print the man page */
    man(args?: ManArgs): Promise<ManResult>;
}
/** The desktop of this environment, or a named private screen. */
export declare function desktop(options?: DesktopOptions): Promise<Desk>;
/** A new private screen, which ends with `close()`, or with this process. */
export declare function privateScreen(options?: ScreenOptions): Promise<Desk>;
export {};
