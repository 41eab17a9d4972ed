import '../player/element.ts';
import { NotesEditor } from '../plugins/editor/editor.ts';
import { editorStyles } from '../plugins/editor/styles.ts';
import { Compare } from './compare.ts';
import { Habits, habitStyles } from './habits.ts';
import { ReplayList } from './list.ts';
import { Page } from './page.ts';
import { documentStyles } from './styles.ts';
import { Watch } from './watch.ts';

document.adoptedStyleSheets = [documentStyles.styleSheet!, habitStyles.styleSheet!, editorStyles.styleSheet!];
customElements.define('botreel-editor', NotesEditor);
customElements.define('botreel-habits', Habits);
customElements.define('botreel-list', ReplayList);
customElements.define('botreel-watch', Watch);
customElements.define('botreel-compare', Compare);
customElements.define('botreel-page', Page);
