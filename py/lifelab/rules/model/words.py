"""The Chinese for names that models often use. Any other name is shown as it was written."""

from lifelab.errors import Phrase

_CHINESE = {
    "empty": "空", "dead": "死", "alive": "活", "density": "密度", "value": "数值",
    "tree": "树", "burning": "燃烧", "ash": "灰烬", "crossed": "烧到对边",
    "healthy": "健康", "ill": "患病", "immune": "免疫", "contagion": "传染率",
    "recovery": "康复率", "new_cases": "新增病例", "cases": "累计病例", "vaccinated": "接种比例",
    "road": "空路", "stopped": "停止", "speed": "速度", "top_speed": "最高速度",
    "dawdle": "随机减速", "flow": "流量",
    "avalanche": "雪崩规模", "height": "平均高度",
    "red": "红", "blue": "蓝", "wanted": "期望的同类比例", "unhappy": "不满意", "alike": "同类比例",
    "down": "向下", "up": "向上", "temperature": "温度", "magnetisation": "磁化强度",
    "dark": "暗", "light": "亮", "ants": "蚂蚁数",
    "age": "年龄", "old": "年老", "feed": "补给率", "kill": "消耗率", "spots": "初始斑点数",
    "centre": "最佳密度", "width": "容许宽度", "radius": "半径", "channel": "通道",
    "grass": "草", "bare": "裸地", "sheep": "羊", "wolf": "狼", "wolves": "狼",
    "regrowth": "再生速度", "grass_gain": "吃草所得能量", "sheep_gain": "吃羊所得能量",
    "sugar": "糖", "capacity": "容量", "sight": "视野", "poor": "穷人", "rich": "富人",
    "inequality": "贫富差距（基尼系数）",
    "health": "健康状况", "days": "天数", "susceptible": "易感", "exposed": "潜伏",
    "infectious": "传染期", "recovered": "康复", "incubation": "潜伏天数", "illness": "患病天数",
    "lockdown": "封控开始日", "contacts": "封控后的接触比例",
    "room": "房间", "floor": "地面", "person": "人", "wall": "墙", "exit": "出口",
    "distance": "距离", "doors": "门", "one wide": "一扇宽门", "two narrow": "两扇窄门",
    "confusion": "慌乱程度", "friction": "推挤概率",
    "vehicle": "车辆", "car": "汽车", "lorry": "卡车", "roadworks": "施工点", "lorries": "卡车比例",
    "overtaking": "换道概率", "lane_changes": "换道次数",
    "vapour": "水汽", "frost": "凝霜", "ice": "冰",
    "defector": "背叛者", "cooperator": "合作者", "cooperators": "合作者的初始比例",
    "cooperation": "合作者比例", "temptation": "背叛的诱惑", "opening": "开局",
    "at random": "随机", "one defector": "一个背叛者",
    "cluster": "团簇", "stuck": "已粘住", "arrival": "到达的代数", "walkers": "每代粒子数",
    "stickiness": "粘附概率",
    "agents": "个体", "world": "世界", "returned": "返回值", "mean": "平均值", "state": "状态",
    "parameter": "参数", "size": "棋盘边长", "generation": "发生代数", "rule": "规则",
    "average": "平均值", "share": "比例", "rate": "概率",
}  # fmt: skip


def in_both(name: str) -> Phrase:
    chinese = _CHINESE.get(name) or " ".join(_CHINESE.get(word, word) for word in name.split(" "))
    return {"en": name, "zh": chinese}
