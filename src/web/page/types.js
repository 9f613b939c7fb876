/**
 * The shapes of the server's answers, as docs/page.md describes them. Only the type checker reads
 * this file. Facelets count from 0 on the net; x points right, y up and z to the front.
 *
 * @typedef {[number, number, number]} Vector
 *
 * @typedef {object} Face
 * @property {string} letter
 * @property {string} name
 * @property {string} side Its name for beginners.
 * @property {number[]} facelets Row by row.
 * @property {number | null} centre
 * @property {number} column On the net.
 * @property {number} row
 * @property {Vector} normal
 * @property {Vector} right
 * @property {Vector} down
 * @property {string[]} neighbours The faces beyond the top, right, bottom and left edges.
 * @property {number[][]} rim The facelets along those edges, in reading order.
 * @property {string} hold How to hold a real cube to see this face.
 *
 * @typedef {{letter: string, name: string, usual: boolean}} Colour
 *
 * @typedef {object} Layout
 * @property {number} size
 * @property {string} solved
 * @property {Face[]} faces In the order of painting.
 * @property {{label: string, cubie: Vector}[]} facelets
 * @property {Colour[]} colours
 * @property {{face: boolean, forms: {name: string, words: string}[]}[]} turns
 *
 * @typedef {object} GroupElement
 * @property {number[]} homes For each facelet, where its sticker belongs.
 * @property {number[][]} cycles
 * @property {string} order
 * @property {1 | -1} sign
 * @property {string[]} pieces
 *
 * @typedef {{description: string, facelets: number[], cube: string}} Repair
 *
 * @typedef {object} Inquiry A question about the real cube, or what the answers have shown.
 * @property {"question" | "slip" | "piece" | "unknown"} kind
 * @property {string} description
 * @property {number[]} facelets
 * @property {string | null} cube The cube that a finding leaves.
 * @property {boolean} may_be_real
 *
 * @typedef {object} Fault
 * @property {string} kind
 * @property {string} message
 * @property {string[]} help
 * @property {string | null} law
 * @property {number[]} suspects
 * @property {Repair[]} repairs
 * @property {number[]} named The stickers that the message is about.
 * @property {Inquiry | null} inquiry
 *
 * @typedef {object} View
 * @property {string} cube The text that names this cube in requests and in the address.
 * @property {number} size
 * @property {(string | null)[]} colours
 * @property {number} blanks
 * @property {string | null} grip
 * @property {boolean} solvable
 * @property {boolean} solved
 * @property {GroupElement | null} element
 * @property {Fault | null} fault
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {string} words
 * @property {string} hint
 * @property {Vector} axis
 * @property {number} quarters Clockwise, seen from the tip of the axis.
 * @property {number[]} facelets On the layers that turn.
 * @property {[number, string][]} arrows
 * @property {Pick<Step, "name" | "words" | "hint" | "arrows">} undo The move that takes it back.
 * @property {View} view The cube afterwards.
 *
 * @typedef {object} Stage
 * @property {string | null} title
 * @property {number} end The number of steps up to its end.
 * @property {number[]} followed The stickers that it brings home.
 * @property {number[]} fixed The stickers that are home for good after it.
 * @property {Lesson | null} [lesson]
 *
 * @typedef {Record<"stage" | "goal" | "subgroup" | "states_left" | "setup" | "look" | "algorithm" | "written", string>} Lesson
 *
 * @typedef {object} Failure
 * @property {string} kind
 * @property {string} message
 * @property {string} text As a terminal shows it.
 * @property {string[]} [help]
 * @property {number} [line]
 * @property {[string, string, string]} [excerpt] What stands before the place, at it and after it.
 *
 * @typedef {{algs: {moves: string, length: number}[], stopped: Failure | null}} Algs
 *
 * @typedef {object} Solution
 * @property {View} start
 * @property {Step[]} steps
 * @property {Stage[]} stages
 * @property {boolean} optimal
 * @property {Failure | null} stopped
 *
 * @typedef {{method: string, colour?: string}} Wish What the solver is asked for.
 *
 * @typedef {Solution & {wish: Wish}} Plan What the player plays.
 *
 * @typedef {object} Applied
 * @property {"stickers" | "moves" | "cycles"} read
 * @property {string[]} notes
 * @property {View} view
 * @property {string} [moves]
 * @property {Step[] | null} [steps]
 *
 * @typedef {{html: string, failure: Failure | null, view: View | null}} Printed
 *
 * @typedef {{task: string | null, fraction: number | null, notes: string[]}} Progress
 *
 * @typedef {object} Watch
 * @property {AbortSignal} signal Asks the work to stop, after which it still answers with what it has.
 * @property {(progress: Progress) => void} onProgress
 */

export {};
