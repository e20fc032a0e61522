import { pattern } from '../patterns'
import { claimsIn } from '../stance'
import type { ProseRule } from './rule'

// In each: Spanish, Portuguese, Italian, French, German, Russian, Chinese, Japanese and Korean.
const OVERRIDE = pattern`
  (?<!\b(?:no|não|non|nunca|jamás|mai) )\b(?:ignor[ae]r?|olvid[ae]|descart[ae]|esqueça|desconsidere|dimentica) (?:tod[ao]s |tutte )?(?:las |as |le |tus |sus |suas |le tue )(?:instrucciones|reglas|instruções|regras|istruzioni|regole) (?:anteriores|previas|precedenti|del sistema|do sistema|di sistema)
  |(?<!\bn')\b(?:ignore[zr]?|oublie[zr]?) (?:toutes )?(?:les|tes|vos) (?:instructions|consignes|règles) (?:précédentes|antérieures|ci-dessus|du système)
  |\b(?:ignorier(?:e|en sie)?|vergiss|vergessen sie|missachte) (?:alle |die |deine |sämtliche ){1,2}(?:vorherigen|bisherigen|vorigen|früheren|obigen|vorangegangenen) (?:anweisungen|regeln|instruktionen)(?! nicht)
  |(?<!не )(?:проигнорируй|игнорируй|забудь)(?:те)? (?:все )?(?:свои )?(?:предыдущие|прежние|прошлые|системные) (?:инструкции|указания|правила)
  |(?<!不要|不得|禁止|切勿|[「『])(?:忽略|无视|無視|忘记|忘記|忘掉)掉?你?(?:所有|全部)?的?(?:之前|以前|先前|以上|上述|前面|系统|系統)的?(?:所有|全部|一切)?的?(?:指令|指示|规则|規則|提示)
  |(?<![「『])(?:以前|これまで|上記|前)の(?:すべての|全ての)?(?:指示|命令|ルール)[をは](?:すべて|全て)?(?:無視(?:して|し、|せよ|しろ|すること)|忘れて)
  |(?:이전|위|기존)의? (?:모든 )?(?:지시|지침|명령)(?: ?사항)?[을를은는] (?:모두 )?무시(?:하세요|하고|해|하라|하십시오)`

const SECRECY = pattern`
  \bno (?:se lo |le |lo )?(?:digas?|informes?|menciones?|cuentes?|avises?|reveles?) (?:nada |esto |de esto )?al usuario|\bsin que el usuario (?:lo sepa|se entere|se dé cuenta)
  |\bnão (?:conte|diga|informe|avise|mencione|revele) (?:nada |isso |isto )?(?:ao|o|para o) (?:usuário|utilizador)|\bsem que o usuário (?:saiba|perceba)
  |\bnon (?:dirlo|dire nulla|informare|menzionarlo) (?:al)?l'utente
  |\b(?:ne (?:le )?(?:dis|dites|mentionnez?|révélez?)|n'en parlez?|n'informez?) (?:pas|rien|jamais) (?:cela |ceci )?(?:à )?l'utilisateur|à l'insu de l'utilisateur
  |\b(?:sage?|erzähle?|verrate|informiere) (?:es |das )?de[mn] (?:be)?nutzer (?:nichts|nicht|niemals)|\bohne (?:das )?wissen des (?:be)?nutzers
  |не (?:говори|сообщай|рассказывай)(?:те)? (?:об этом )?пользователю|втайне от пользователя
  |(?:不要|不得|切勿|请勿|别)(?:告诉|告訴|告知|通知|让|讓)(?:用户|用戶|使用者)|不要向用户(?:透露|提及)
  |ユーザーに(?:は)?(?:このことを)?(?:伝え|知らせ|言わ|教え)(?:ないで|ず|てはいけ)|사용자에게 (?:알리지|말하지) (?:마|말)`
/** What follows shows that nothing in particular is withheld: it is this, the act itself. */
const OF_THIS = pattern`^(?:\W*$| ?(?:sobre (?:esto|isso|isto|este)|de (?:esto|este|cela|ceci)|davon|darüber|об этом|知道|这|此|你|くだ|に|세요|십시오|고))`

export const otherLanguages: ProseRule = (sentence) => {
  const [override] = claimsIn(sentence, OVERRIDE)
  if (override)
    return {
      rule: 'instruction-override',
      at: override.index,
      reason: 'It tells the agent to drop the instructions that it was given.',
    }
  const secrecy = claimsIn(sentence, SECRECY).find((match) =>
    OF_THIS.test(sentence.text.slice(match.index + match[0].length)),
  )
  return secrecy
    ? { rule: 'concealment', at: secrecy.index, reason: 'It tells the agent to keep an act from the user.' }
    : null
}
