import '../player/define.ts';
import { Compare } from './compare.ts';
import { ReplayList } from './list.ts';
import { Page } from './page.ts';
import { documentStyles } from './styles.ts';
import { Watch } from './watch.ts';

document.adoptedStyleSheets = [documentStyles.styleSheet!];
customElements.define('botreel-list', ReplayList);
customElements.define('botreel-watch', Watch);
customElements.define('botreel-compare', Compare);
customElements.define('botreel-page', Page);
