package dates

import (
	"maps"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// monthsByLanguage has January to December, with a month's other forms after a slash.
// Any start of three letters or more counts too. Where two languages clash, the earlier wins.
var monthsByLanguage = []string{
	"january february/febuary march april may june july august september october november december", //nolint:misspell // as feeds have it
	"januar/jänner februar/feber märz/mrz/maerz april mai juni juli august september oktober november dezember",
	"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
	"enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
	"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
	"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
	"januari februari maart/mrt april mei juni juli augustus september oktober november december",
	// Swedish, Danish and Norwegian
	"januari februari mars/marts april maj juni juli augusti september oktober november desember",
	"ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
	`styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maj/maja czerwiec/czerwca lipiec/lipca
	sierpień/sierpnia wrzesień/września październik/października listopad/listopada grudzień/grudnia`,
	`январь/января февраль/февраля март/марта апрель/апреля май/мая июнь/июня июль/июля август/августа
	сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря`,
	"ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
	"januari februari/pebruari maret april mei juni juli agustus/agt/ags september oktober november/nopember desember",
	`січень/січня лютий/лютого березень/березня квітень/квітня травень/травня червень/червня липень/липня
	серпень/серпня вересень/вересня жовтень/жовтня листопад/листопада грудень/грудня`,
	`leden/ledna únor/února březen/března duben/dubna květen/května červen/června/čvn červenec/července/čvc
	srpen/srpna září říjen/října listopad/listopadu prosinec/prosince`,
	"január/januára február/februára marec/marca apríl/apríla máj/mája jún/júna júl/júla augusta septembra októbra novembra decembra",
	"január február március április május június július augusztus szeptember október november december",
	"gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
	`tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta
	lokakuuta marraskuuta joulukuuta`,
	`ιανουάριος/ιανουαρίου φεβρουάριος/φεβρουαρίου μάρτιος/μαρτίου απρίλιος/απριλίου μάιος/μαΐου ιούνιος/ιουνίου
	ιούλιος/ιουλίου αύγουστος/αυγούστου σεπτέμβριος/σεπτεμβρίου οκτώβριος/οκτωβρίου νοέμβριος/νοεμβρίου δεκέμβριος/δεκεμβρίου`,
	"януари февруари март април май юни юли август септември октомври ноември декември",
	"一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
}

var monthNames = sync.OnceValue(func() map[string]time.Month {
	table := map[string]time.Month{}
	for _, language := range monthsByLanguage {
		for name, month := range namesAndStarts(language) {
			if _, taken := table[name]; !taken {
				table[name] = month
			}
		}
	}
	return table
})

// namesAndStarts gives month 0 to a start that two months share, such as the French "jui".
func namesAndStarts(language string) map[string]time.Month {
	starts, names := map[string]time.Month{}, map[string]time.Month{}
	for i, forms := range strings.Fields(language) {
		month := time.Month(i + 1)
		for form := range strings.SplitSeq(forms, "/") {
			name := string(foldDate([]byte(form)))
			names[name] = month
			for end := range name {
				if other, taken := starts[name[:end]]; taken && other != month {
					starts[name[:end]] = 0
				} else if utf8.RuneCountInString(name[:end]) >= 3 {
					starts[name[:end]] = month
				}
			}
		}
	}
	maps.Copy(starts, names)
	return starts
}

// dateUnits are the characters that follow a number in Chinese, Japanese and Korean.
var dateUnits = map[rune]byte{
	'年': 'Y', '월': 'M', '月': 'M', '년': 'Y', '日': 'D', '号': 'D', '號': 'D', '일': 'D',
	'時': 'h', '时': 'h', '点': 'h', '點': 'h', '시': 'h', '分': 'm', '분': 'm', '秒': 's', '초': 's',
}

var cjkMeridiems = map[string]meridiem{
	"午前": am, "上午": am, "凌晨": am, "早上": am, "오전": am,
	"午後": pm, "下午": pm, "晚上": pm, "오후": pm,
}
